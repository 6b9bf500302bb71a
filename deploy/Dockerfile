# From the top of the checkout: docker build -f deploy/Dockerfile -t cutcard .
FROM python:3.11-slim AS build
RUN python -m venv /opt/cutcard
COPY requirements.lock /source/
RUN /opt/cutcard/bin/pip install --no-cache-dir -r /source/requirements.lock
COPY . /source/
RUN /opt/cutcard/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
COPY --from=build /opt/cutcard /opt/cutcard
RUN useradd --system cutcard && install -d -o cutcard -m 700 /var/lib/cutcard
USER cutcard
WORKDIR /var/lib/cutcard
ENV PATH=/opt/cutcard/bin:$PATH CUTCARD_DATA_DIR=/var/lib/cutcard
VOLUME /var/lib/cutcard
EXPOSE 8000
ENTRYPOINT ["cutcard"]
CMD ["serve", "--host", "0.0.0.0"]
