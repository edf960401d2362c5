FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 PATH=/opt/venv/bin:$PATH

WORKDIR /opt/source
COPY pyproject.toml pins.txt README.md ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN python -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --constraint pins.txt ".[postgres]"

RUN useradd --uid 10001 --no-create-home riposte \
    && install -d -o riposte /srv/riposte/data /srv/riposte/backups
USER 10001
WORKDIR /srv/riposte
VOLUME ["/srv/riposte/data", "/srv/riposte/backups"]

HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["riposte", "health"]
ENTRYPOINT ["riposte"]
CMD ["run"]
