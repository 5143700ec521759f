# UNTRIED: this file has never been run. See docs/operating.md.
services:
  database:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: waadmin
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?put DATABASE_PASSWORD=... into .env}
      POSTGRES_INITDB_ARGS: --data-checksums
    shm_size: 1gb
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=waadmin]
      interval: 5s

  waadmin:
    build: {context: ., dockerfile: Containerfile}
    restart: unless-stopped
    depends_on:
      database: {condition: service_healthy}
    environment:
      WAADMIN_DATABASE_URL: postgres://waadmin@database/waadmin
      PGPASSWORD: ${DATABASE_PASSWORD}
      WAADMIN_TIME_ZONE: ${TIME_ZONE:-UTC}
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8081:8081", "127.0.0.1:8082:8082"]
    volumes: [archive:/var/lib/waadmin, backup:/backup]
    shm_size: 1gb
    stop_grace_period: 90s

volumes:
  database:
  archive:
  backup:
