# For a pipeline that builds from a Containerfile. `make image` gives the same contents with no daemon and no base image.
# BUILDER is any image with Go 1.26.
ARG BUILDER=golang:1.26
FROM --platform=$BUILDPLATFORM $BUILDER AS build
ARG TARGETARCH
ARG VERSION=dev
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath -buildvcs=false \
    -ldflags "-s -w -X example.com/flightgate/cmd.version=$VERSION" -o /tmp/flightgate ./cmd/flightgate

FROM scratch
ARG VERSION=dev
LABEL org.opencontainers.image.title=flightgate org.opencontainers.image.version=$VERSION
COPY --from=build /tmp/flightgate /flightgate
USER 65532:65532
ENTRYPOINT ["/flightgate"]
