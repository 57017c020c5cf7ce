package probe

import (
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/cluster"
)

// nullCall is NFS version 3's procedure 0 after its transaction ID, as RFC 5531 lays it out.
var nullCall = append([]byte{0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0x86, 0xa3, 0, 0, 0, 3}, make([]byte, 20)...)

// replyTo answers a well-formed call only.
func replyTo(call []byte) []byte {
	if !slices.Equal(call[4:], nullCall) {
		return nil
	}
	return slices.Concat(call[:4], []byte{0, 0, 0, 1}, make([]byte, 16))
}

func serveTCP(t *testing.T, handle func(net.Conn)) net.Addr {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			handle(connection)
			_ = connection.Close()
		}
	}()
	return listener.Addr()
}

func answerCall(connection net.Conn) {
	call := make([]byte, 44)
	if _, err := io.ReadFull(connection, call); err == nil && slices.Equal(call[:4], []byte{0x80, 0, 0, 40}) {
		_, _ = connection.Write(append([]byte{0x80, 0, 0, 24}, replyTo(call[4:])...))
	}
}

func mountLine(source, point, options string, server net.Addr) string {
	host, port, _ := net.SplitHostPort(server.String())
	return fmt.Sprintf("90 25 0:70 / %s rw,relatime shared:5 - nfs4 %s rw,vers=4.1,%s,port=%s,addr=%s\n", point, source, options, port, host)
}

func TestMountsAreGroupedByExport(t *testing.T) {
	server := serveTCP(t, answerCall)
	facts := inspect(t, files{
		"/proc/1/mountinfo": "",
		"/proc/77/comm":     "kubelet\n",
		"/proc/77/mountinfo": "25 1 8:4 / / rw - xfs /dev/sda4 rw\n26 25 0:9 / /proc/fs/nfsd rw - nfsd nfsd rw\nrubbish\n" +
			mountLine("filer:/a", "/mnt/one", "hard,proto=tcp", server) + mountLine("filer:/a", `/mnt/t\040wo`, "soft,proto=tcp", server) +
			mountLine("[fd00::1]:/b", "/mnt/b", "soft,proto=tcp6", server) + mountLine("fast:/c", "/mnt/c", "hard,proto=rdma", server),
	})
	assert.Equal(t, []cluster.NFSMount{
		{Server: "fast", Export: "/c", Address: server.String(), MountPoints: []string{"/mnt/c"}, State: cluster.NFSNotAsked, Detail: "it is mounted over rdma"},
		{Server: "fd00::1", Export: "/b", Address: server.String(), MountPoints: []string{"/mnt/b"}, Soft: true, State: cluster.NFSAnswers},
		{Server: "filer", Export: "/a", Address: server.String(), MountPoints: []string{"/mnt/one", "/mnt/t wo"}, State: cluster.NFSAnswers},
	}, facts.NFS)
}

func TestOnlyAReplyCountsAsAnAnswer(t *testing.T) {
	afterTheCall := func(reply string) func(net.Conn) {
		return func(c net.Conn) {
			_, _ = io.ReadFull(c, make([]byte, 44))
			_, _ = io.WriteString(c, reply)
		}
	}
	calls := 0
	for name, test := range map[string]struct {
		handle  func(net.Conn)
		timeout time.Duration
		want    string
	}{
		"hung":             {func(c net.Conn) { _, _ = io.Copy(io.Discard, c) }, 300 * time.Millisecond, "no answer in time"},
		"a proxy, no pod":  {afterTheCall(""), time.Minute, "it closed the connection without an answer"},
		"another protocol": {afterTheCall("HTTP/1.1 400 Bad probeplan.Request\r\n"), time.Minute, "what answers there is no NFS server"},
		"one hiccup": {func(c net.Conn) {
			if calls++; calls > 1 {
				answerCall(c)
			}
		}, time.Minute, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found, ok := parseMount(mountLine("filer:/a", "/mnt/a", "hard,proto=tcp", serveTCP(t, test.handle)))
			require.True(t, ok)
			ctx, cancel := context.WithTimeout(t.Context(), test.timeout)
			defer cancel()
			asked := askServers(ctx, []mount{found})[0]
			assert.Equal(t, test.want, asked.Detail)
			assert.Equal(t, test.want == "", asked.State == cluster.NFSAnswers)
		})
	}
}

func TestAServerAnswersOverUDP(t *testing.T) {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	go func() {
		call := make([]byte, 100)
		if size, from, err := socket.ReadFrom(call); err == nil {
			_, _ = socket.WriteTo(replyTo(call[:size]), from)
		}
	}()
	facts := inspect(t, files{"/proc/1/mountinfo": mountLine("filer:/a", "/mnt/a", "proto=udp", socket.LocalAddr())})
	assert.Equal(t, cluster.NFSAnswers, facts.NFS[0].State)
}

func TestThePortDefaultsToThatOfNFS(t *testing.T) {
	found, _ := parseMount("90 25 0:70 / /mnt rw - nfs filer:/ rw,vers=3,port=0,mountport=635,addr=::1")
	assert.Equal(t, endpoint{"tcp", "[::1]:2049"}, found.endpoint)
}

func TestAnUnreadableMountTableIsNotAnEmptyOne(t *testing.T) {
	assert.Contains(t, inspect(t, containerdNode).NFSUnknown, "/proc/1/mountinfo")
}
