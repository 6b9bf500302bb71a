-- Run once on the first machine, as postgres: psql cutcard < setup.sql
-- It lets the role `cutcard` do what `cutcard standby` does, without being a superuser.
ALTER ROLE cutcard REPLICATION;
GRANT pg_read_all_stats TO cutcard;
GRANT ALTER SYSTEM ON PARAMETER synchronous_standby_names TO cutcard;
GRANT EXECUTE ON FUNCTION pg_reload_conf, pg_promote TO cutcard;

-- A server adds a row each second. The newest is all that a standby knows of the primary.
CREATE SCHEMA IF NOT EXISTS standby;
CREATE TABLE IF NOT EXISTS standby.heartbeat (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    lsn pg_lsn NOT NULL DEFAULT pg_current_wal_lsn(),
    is_synchronous boolean NOT NULL
) WITH (vacuum_truncate = off);  -- Its lock could be left held on the standby.
GRANT USAGE ON SCHEMA standby TO cutcard;
GRANT SELECT, INSERT, DELETE ON standby.heartbeat TO cutcard;
