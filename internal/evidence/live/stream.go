package live

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/connrotation"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// connection is a Reader's way to the API server.
type connection struct {
	host    string
	lists   clients
	streams *streams
}

// streams opens watches. They share one HTTP/2 connection, where lists take one connection each.
type streams struct {
	clients clients
	dialer  *connrotation.Dialer

	mu      sync.Mutex
	resetAt time.Time
}

func newConnection(config *rest.Config) (*connection, error) {
	lists, err := connect(config)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	config = rest.CopyConfig(config)
	dial := config.Dial
	if dial == nil {
		dial = (&net.Dialer{Timeout: longestSilence}).DialContext
	}
	watches := &streams{dialer: connrotation.NewDialer(dial)}
	config.Dial, config.Timeout = watches.dialer.DialContext, 0
	watches.clients, err = newClients(config)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	return &connection{host: config.Host, lists: lists, streams: watches}, nil
}

// reset closes the connection, which has been silent since then, unless that has been done since.
func (s *streams) reset(since time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.resetAt.Before(since) {
		s.dialer.CloseAll()
		s.resetAt = time.Now()
	}
}

// watchOf is the request for the changes to a kind after a revision.
func watchOf(kind cluster.Kind, after uint64, seconds int64) request {
	changes := listOf(kind)
	if changes.accept == acceptMetadataList {
		changes.accept = acceptMetadata
	}
	changes.query["watch"], changes.query["resourceVersion"] = "true", strconv.FormatUint(after, 10)
	changes.query["timeoutSeconds"] = strconv.FormatInt(seconds, 10)
	return changes
}

func (s *streams) open(ctx context.Context, request request) (*stream, error) {
	body, err := request.on(s.clients).Stream(ctx)
	if err != nil {
		return nil, err
	}
	return &stream{body: body, reader: bufio.NewReader(body)}, nil
}

// stream is the answer to a watch, in JSON or in protobuf.
type stream struct {
	body   io.Closer
	reader *bufio.Reader
	// json is set once the first event has turned out to be JSON.
	json *json.Decoder
}

func (s *stream) close() { _ = s.body.Close() }

// next returns io.EOF only when the server has ended the stream between two events.
func (s *stream) next(kind cluster.Kind) (watch.EventType, cluster.Object, error) {
	event, err := s.nextFrame()
	if err != nil {
		return "", nil, err
	}
	encoded, decode := event.Object.Raw, evidence.DecodeJSON
	if s.json == nil {
		var envelope runtime.Unknown
		if listOf(kind).accept != acceptProtobuf || envelope.Unmarshal(bytes.TrimPrefix(encoded, []byte(protobufMagic))) != nil {
			return "", nil, errGarbled
		}
		encoded, decode = envelope.Raw, decodeProtobuf
	}
	switch eventType := watch.EventType(event.Type); eventType {
	case watch.Added, watch.Modified, watch.Deleted, watch.Bookmark:
		object, err := decode(kind, encoded)
		if err != nil || revisionOf(object.GetResourceVersion()) == 0 {
			return "", nil, errGarbled
		}
		return eventType, object, nil
	case watch.Error:
		var status metav1.Status
		if s.json != nil && json.Unmarshal(encoded, &status) == nil || s.json == nil && status.Unmarshal(encoded) == nil {
			return "", nil, &apierrors.StatusError{ErrStatus: status}
		}
	}
	return "", nil, errGarbled
}

func (s *stream) nextFrame() (event metav1.WatchEvent, err error) {
	if s.json == nil {
		first, err := s.reader.Peek(1)
		if err != nil {
			return event, err
		}
		// A protobuf frame starts with its length in four bytes, and no object takes 16 MiB.
		if first[0] != 0 {
			s.json = json.NewDecoder(s.reader)
		}
	}
	if s.json != nil {
		err = s.json.Decode(&event)
		if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
			err = errGarbled
		}
		return event, err
	}
	var length uint32
	if err := binary.Read(s.reader, binary.BigEndian, &length); err != nil {
		return event, err
	}
	frame := make([]byte, length)
	if _, err := io.ReadFull(s.reader, frame); err != nil {
		return event, io.ErrUnexpectedEOF
	}
	if event.Unmarshal(frame) != nil {
		return event, errGarbled
	}
	return event, nil
}
