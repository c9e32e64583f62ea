# syntax=docker/dockerfile:1
ARG VERSION=22

# Installs the packages.
FROM --platform=linux/amd64 node:${VERSION} AS deps
ENV HOME=/app MODE="a b"
RUN npm ci \
  # No audit in a build.
  && npm cache clean

FROM deps AS build
RUN <<SCRIPT
FROM here on, a script
SCRIPT

FROM nginx:1.27
COPY --from=build $HOME/dist /srv
CMD ["nginx"]
