FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
# Installing also builds dist/. Pruning must not build again, since it removes the tools.
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/locales locales
RUN chmod +x dist/lendonce.js \
  && ln -s /app/dist/lendonce.js /usr/local/bin/lendonce \
  && install -d -o node -g node /data

# The library and its backups go to /data/lendonce.
ENV XDG_DATA_HOME=/data NODE_ENV=production
VOLUME /data
USER node
EXPOSE 8080
HEALTHCHECK --interval=15s --start-period=30s CMD ["node", "-e", \
  "fetch('http://127.0.0.1:8080/ready').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["lendonce"]
CMD ["serve", "--host", "0.0.0.0"]
