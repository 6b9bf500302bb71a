"""Django's settings. Whatever differs between installations comes from the environment."""

from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.utils.translation import to_language

from casino.config import environment, two_machines
from casino.config.environment import env
from casino.config.languages import languages
from casino.storage.data_dir import data_dir, kept_secret_key, secret_key

DATA_DIR = data_dir()
REDIS_URL = environment.redis_url()
OTHER_MACHINE = two_machines.other_machine(environment.postgresql() or {})
ADDRESS = two_machines.moving_address()
SSH_CONFIG = "/etc/cutcard/mirror/ssh_config"
if OTHER_MACHINE:
    # A key made here would not be the other machine's. Whatever needs one waits for it.
    SECRET_KEY = kept_secret_key(DATA_DIR)
else:
    SECRET_KEY = env.str("CUTCARD_SECRET_KEY", "") or secret_key(DATA_DIR)
SEAL_KEY = Path(env.str("CUTCARD_SEAL_KEY", "") or DATA_DIR / "seal_key.pem")
SEALS_DIR = Path(env.str("CUTCARD_SEALS_DIR", "") or DATA_DIR / "seals")
ARCHIVES_DIR = Path(env.str("CUTCARD_ARCHIVES_DIR", "") or DATA_DIR / "archives")
ARCHIVE_AFTER_DAYS = environment.days("CUTCARD_ARCHIVE_AFTER_DAYS", 60)
NIGHTLY_BACKUPS = environment.one_of("CUTCARD_NIGHTLY_BACKUPS", "on", "off") == "on"
BACKUP_COPIES_DIR = environment.full_path("CUTCARD_BACKUP_COPIES_DIR")
PDF_FONT = env.str("CUTCARD_PDF_FONT", "")
METRICS_TOKEN = env.str("CUTCARD_METRICS_TOKEN", "")
ALLOWED_HOSTS = [*environment.hosts("CUTCARD_HOSTS"), "localhost", "127.0.0.1", "[::1]"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
#: For a file at /office/import, and for `cutcard import`.
LARGEST_IMPORT = 48 * 1024 * 1024

# Naming a TLS proxy is what makes an installation insist on TLS.
PROXIES = environment.networks("CUTCARD_PROXIES")
if PROXIES:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(health|ready|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# A wheel carries templates/ and static/ inside this package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    # Before staticfiles, whose `runserver` it replaces.
    "casino",
    "django.contrib.staticfiles",
    "tables",
    "tables.audit.proof",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "casino.demo.past.waiting.WaitForThePast",
    "casino.server.health.OutageMiddleware",
]
ASGI_APPLICATION = "casino.asgi.application"
ROOT_URLCONF = "casino.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "tables.access.pages.page_context",
                "tables.incidents.reading.page_context",
                "tables.manager.explanations.pages.page_context",
                "tables.manager.readers.page_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tables.wording.template_filters",
                "tables.wording.template_tags",
            ],
            "libraries": {
                "audit": "tables.audit.template_filters",
                "surveillance": "tables.surveillance.wording",
            },
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

LANGUAGE_CODE = to_language(env.str("CUTCARD_LANGUAGE", "en"))
# A casino's own catalogues come before those in tables/locale.
LOCALE_PATHS = [DATA_DIR / "locale"]
LANGUAGES = languages(LANGUAGE_CODE, LOCALE_PATHS[0])
TIME_ZONE = "UTC"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_SESSION = {
    # A stuck table is refused after two seconds, and never holds a thread for longer.
    "lock_timeout": 2000,
    # When a machine drops off the network, either end notices within ten seconds.
    "tcp_keepalives_idle": 4,
    "tcp_keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
    # A day's rows lie together. At the default cost, a day's report would read every wager.
    "random_page_cost": 1.1,
    # A report takes one core, and leaves the rest to the tables.
    "max_parallel_workers_per_gather": 0,
    "jit": "off",
}
# PostgreSQL's connections: a server's pool, one to migrate, and one for each busy child process.
#: Children at work for pages, in each server.
PAGE_CHILDREN = 4
#: Children at work on jobs, in each worker, or in the server if there is no Redis.
JOB_CHILDREN = 4
DATABASE: dict[str, Any]
if _postgresql := environment.postgresql():
    DATABASE = _postgresql | {"ENGINE": "casino.postgresql"}
    _given = DATABASE.get("OPTIONS", {})
    _flags = [f"-c {name}={value}" for name, value in _SESSION.items()]
    DATABASE["OPTIONS"] = {
        "pool": {
            "min_size": 2,
            "max_size": 20,
            "timeout": 2,
            # Tries twice a second for ever. By default it would wait longer and longer.
            "reconnect_timeout": 0.5,
            "reconnect_failed": lambda pool: pool.check(),
        },
        # Only `preparing_cursor` prepares its statements.
        "prepare_threshold": 2,
        "connect_timeout": 3,
        "keepalives_idle": 4,
        "keepalives_interval": 2,
        "tcp_user_timeout": 10_000,
        **_given,
        # Of two values for one setting, PostgreSQL takes the later.
        "options": " ".join([*_flags, _given.get("options", "")]).strip(),
    }
else:
    DATABASE = {
        "ENGINE": "casino.sqlite",
        "NAME": DATA_DIR / "cutcard.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }
DATABASES = {"default": DATABASE}
HAS_STANDBY = "," in DATABASE.get("HOST", "")

# The core Redis layer goes silent after Redis restarts; the pub/sub layer does not.
CHANNEL_LAYERS = (
    {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    if REDIS_URL
    else {}
)

AUTH_USER_MODEL = "tables.Staff"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/sign-in"
SESSION_ENGINE = "tables.access.sessions"
SESSION_COOKIE_AGE = 12 * 60 * 60

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

_LOG_FORMAT = environment.one_of("CUTCARD_LOG_FORMAT", "text", "json")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "casino.config.logs.Text"},
        "json": {"()": "casino.config.logs.Json"},
    },
    "filters": {
        "outages": {"()": "casino.config.logs.OutageInOneLine"},
        "unknown_host": {"()": "casino.config.logs.UnknownHost"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": _LOG_FORMAT,
            "filters": ["outages"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "casino.jobs": {"level": "INFO"},
        "casino.serve": {"level": "INFO"},
        "daphne.server": {"level": "INFO"},
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["unknown_host"]},
        # These repeat an outage many times a second. Cutcard reports it itself.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
