# The image of examples/orchestrator, for clusters other than the local one: docker build --tag NAME:VERSION .
ARG BUILDER=rust:1.95-bookworm

FROM ${BUILDER} AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package skeg
# skeg chooses the files, as it does for the local cluster: itself, its libraries, a passwd and /tmp.
RUN target/release/skeg local image pack skeg --tag skeg --user 1000 --output packed.tar \
 && mkdir packed /image \
 && tar -C packed -xf packed.tar \
 && tar -C /image -xf "packed/$(sed 's/.*"Layers":\["\([^"]*\)"\].*/\1/' packed/manifest.json)"

FROM scratch
COPY --from=build /image/ /
USER 1000
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
EXPOSE 9090 9091
ENTRYPOINT ["/usr/local/bin/skeg"]
CMD ["serve"]
