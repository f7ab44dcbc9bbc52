ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
RUN cargo install --locked --path . --root /out

FROM ${RUN_IMAGE}
COPY --from=build /out/bin/arbiter /usr/local/bin/arbiter
RUN useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin arbiter \
    && install -d -o arbiter -g arbiter -m 700 /data
USER 10001:10001
# The database is made here, and a config.toml here is read.
WORKDIR /data
VOLUME /data
ENV ARBITER_HTTP_PORT=9190
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["arbiter", "check", "--health"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["arbiter"]
CMD ["run"]
