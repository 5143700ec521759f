# UNTRIED: this file has never been built. See docs/operating.md.
FROM docker.io/library/golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" \
		-o /waadmin ./cmd/waadmin \
	&& scripts/notices.sh /waadmin >/THIRD-PARTY

FROM docker.io/library/debian:trixie-slim
# The client serves backup and restore. Its version is that of the server in compose.yaml.
RUN apt-get update \
	&& apt-get install -y --no-install-recommends ca-certificates chromium postgresql-client-17 tini \
	&& rm -rf /var/lib/apt/lists/* \
	&& useradd --uid 1000 --home-dir /var/lib/waadmin waadmin \
	&& install -d -o waadmin -g waadmin -m 750 /var/lib/waadmin /backup
COPY --from=build /waadmin /usr/bin/waadmin
COPY --from=build /THIRD-PARTY /src/LICENSE /src/NOTICE /usr/share/doc/waadmin/
USER waadmin
ENV WAADMIN_DATA=/var/lib/waadmin WAADMIN_BROWSERTRIX=none WAADMIN_LISTEN=0.0.0.0:8080 \
	WAADMIN_PORTAL_LISTEN=0.0.0.0:8081 WAADMIN_REPLAY_LISTEN=0.0.0.0:8082
VOLUME /var/lib/waadmin
EXPOSE 8080 8081 8082
# tini reaps what Chromium leaves behind.
ENTRYPOINT ["tini", "--", "waadmin"]
CMD ["serve"]
