FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --home-dir /data mynah \
    && install -d -o mynah -m 700 /data
USER mynah
WORKDIR /data
ENV MYNAH_DATA_DIR=/data HF_HOME=/data/models MYNAH_HTTP_HOST=0.0.0.0
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["mynah"]
CMD ["run"]
