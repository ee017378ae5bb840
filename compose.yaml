# One container on SQLite:  docker compose up -d
# PostgreSQL and workers:   see docs/operating.md
x-mynah: &mynah
  build: .
  env_file: .env
  restart: unless-stopped
  stop_grace_period: 20s
  volumes: [data:/data]

services:
  mynah:
    <<: *mynah
    ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz')"]

  worker:
    <<: *mynah
    command: worker
    profiles: [school]
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    profiles: [school]
    restart: unless-stopped
    environment:
      POSTGRES_USER: mynah
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -U, mynah]
      interval: 5s

volumes:
  data:
  postgres:
