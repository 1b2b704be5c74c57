name: camelup

services:
  camelup:
    build: .
    init: true
    restart: unless-stopped
    # Moves in flight get up to 20 s to finish.
    stop_grace_period: 30s
    # Read from .env. CAMELUP_DB is not passed on: the database belongs on the volume.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      CAMELUP_COMPUTER_DELAY: ${CAMELUP_COMPUTER_DELAY:-}
      CAMELUP_BACKUPS: ${CAMELUP_BACKUPS:-}
      # How the bot's advice tells you to call it.
      CAMELUP_INVOCATION: docker compose run --rm camelup
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 5m, max-file: "2" }

volumes:
  data:
