# First:       docker compose run --rm arbiter setup
# Then:        docker compose up -d
# With HTTPS:  put DOMAIN=go.example.com and COMPOSE_PROFILES=https in a file named .env, beside this one,
#              and for the live board give that domain to `setup`

name: arbiter

services:
  arbiter:
    build: .
    restart: unless-stopped
    volumes:
      - data:/data
    environment:
      # No port is published, so only Caddy can reach it.
      ARBITER_HTTP_ADDRESS: 0.0.0.0
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  # It gets a certificate by itself, once DOMAIN points to this machine.
  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    logging:
      driver: local

configs:
  caddyfile:
    # Health and metrics aren't for the public.
    content: |
      ${DOMAIN:-localhost} {
        @public path / /robots.txt /g/* /board /board%23* /privacy
        handle @public {
          reverse_proxy arbiter:9190
        }
        handle {
          respond 404
        }
      }

volumes:
  data:
  certificates:
