ARG BASE=python:3.13-slim-bookworm

FROM $BASE AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/camelup UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# The dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY README.md ./
COPY bot bot
COPY cogs cogs
COPY rendering rendering
RUN uv sync --frozen --no-dev --no-editable

FROM $BASE
# Pillow needs FriBiDi to draw names in Arabic, Hebrew, Hindi and Thai.
RUN apt-get update && apt-get install -y --no-install-recommends libfribidi0 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /data --no-create-home camelup && install -d -o camelup -g camelup -m 700 /data
COPY --from=build /opt/camelup /opt/camelup
ENV PATH=/opt/camelup/bin:$PATH XDG_DATA_HOME=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["camelup", "health"]
ENTRYPOINT ["camelup"]
# Docker restarts on any exit status, so a fault that only the owner can fix must not exit.
CMD ["--stay"]
