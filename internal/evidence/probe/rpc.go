package probe

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"time"
)

// From RFC 5531 and RFC 1813.
const (
	rpcCall, rpcReply = 0, 1
	rpcVersion        = 2
	nfsProgram        = 100003
	nfsVersion        = 3
	lastFragment      = 1 << 31
)

const (
	pingAttempts = 3
	pingPause    = 200 * time.Millisecond
)

// endpoint is where an NFS server listens.
type endpoint struct{ transport, address string }

func (e endpoint) spoken() bool { return e.transport == "tcp" || e.transport == "udp" }

// ping calls the NULL procedure, since a proxy or a hung server still accepts connections.
// Any reply counts, even a refusal of the version. One lost packet or reset does not condemn a server.
func (e endpoint) ping(ctx context.Context) (err error) {
	deadline, _ := ctx.Deadline()
	for left := pingAttempts; left > 0; left-- {
		// A datagram is not sent again by the kernel, so each gets a share of the time.
		limit := time.Until(deadline)
		if e.transport == "udp" {
			limit /= time.Duration(left)
		}
		if err = e.call(ctx, limit); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			left = 0
		case <-time.After(pingPause):
		}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer in time")
	}
	if syscallErr, ok := errors.AsType[*os.SyscallError](err); ok {
		return syscallErr.Err
	}
	return err
}

func (e endpoint) call(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	connection, err := (&net.Dialer{}).DialContext(ctx, e.transport, e.address)
	if err != nil {
		return err
	}
	defer func() { _ = connection.Close() }()
	defer context.AfterFunc(ctx, func() { _ = connection.SetDeadline(time.Now()) })()

	// The procedure, the credentials and the verifier are all zero.
	id := rand.Uint32()
	message := []uint32{id, rpcCall, rpcVersion, nfsProgram, nfsVersion, 0, 0, 0, 0, 0}
	reply := make([]uint32, 2)
	if e.transport == "tcp" {
		message = append([]uint32{lastFragment | uint32(4*len(message))}, message...)
		reply = make([]uint32, 3)
	}
	if err := binary.Write(connection, binary.BigEndian, message); err != nil {
		return err
	}
	if err := binary.Read(connection, binary.BigEndian, reply); errors.Is(err, io.EOF) {
		return errors.New("it closed the connection without an answer")
	} else if err != nil {
		return err
	}
	if header := reply[len(reply)-2:]; header[0] != id || header[1] != rpcReply {
		return errors.New("what answers there is no NFS server")
	}
	return nil
}
