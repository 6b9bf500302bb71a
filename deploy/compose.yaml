# A whole floor on one machine. Beside this file, put tls/certificate.pem, tls/key.pem, and a .env
# with CUTCARD_HOSTS, POSTGRES_PASSWORD and any other settings. Then: docker compose up --build --detach
name: cutcard

x-cutcard: &cutcard
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: ${DATABASE_URL:-postgres://cutcard@postgres/cutcard}
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
    CUTCARD_HOSTS: ${CUTCARD_HOSTS:?set it in .env},server1,server2
    CUTCARD_PROXIES: 172.28.21.10,${CUTCARD_PROXIES:-}
    CUTCARD_LOG_FORMAT: ${CUTCARD_LOG_FORMAT:-json}
  # Add a volume for any folder that .env names outside this one, or it goes with the container.
  volumes: [keys-and-seals:/var/lib/cutcard]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

x-server: &server
  <<: *cutcard
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/ready')"]
    interval: 5s
    start_period: 60s

services:
  # Fixed addresses, since nginx looks a name up only when it starts.
  server1:
    <<: *server
    networks: { default: { ipv4_address: 172.28.21.11 } }
  server2:
    <<: *server
    networks: { default: { ipv4_address: 172.28.21.12 } }

  worker: &jobs
    <<: *cutcard
    command: [worker]
    depends_on:
      server1: { condition: service_healthy }
  beat:
    <<: *jobs
    command: [beat]

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    networks: { default: { ipv4_address: 172.28.21.10 } }
    volumes:
      - ./nginx/cutcard.conf:/etc/nginx/cutcard.conf:ro
      - ./tls:/etc/cutcard/tls:ro
    configs: [{ source: nginx, target: /etc/nginx/nginx.conf }]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cutcard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [records:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, cutcard]
      interval: 2s
      retries: 30

  # Nothing in Redis needs to be kept.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

configs:
  nginx:
    content: |
      worker_processes auto;
      worker_rlimit_nofile 20000;
      events { worker_connections 8192; }
      http {
          upstream cutcard {
              zone cutcard_servers 64k;
              hash $$cutcard_table consistent;
              server 172.28.21.11:8000 fail_timeout=2s;
              server 172.28.21.12:8000 fail_timeout=2s;
              keepalive 16;
              keepalive_timeout 30s;
          }
          include /etc/nginx/cutcard.conf;
      }

networks:
  default:
    ipam:
      config: [{ subnet: 172.28.21.0/24, ip_range: 172.28.21.128/25 }]

volumes:
  keys-and-seals:
  records:
