package main

import (
	"context"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"

	"k8s.io/client-go/tools/clientcmd"
)

// relay passes TCP connections on to the API server, and counts the bytes that come back, TLS included.
type relay struct {
	net.Listener
	kubeconfig string
	received   atomic.Int64
}

func (s *server) newRelay(ctx context.Context) (*relay, error) {
	config, err := clientcmd.LoadFromFile(s.Kubeconfig)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &relay{Listener: listener, kubeconfig: filepath.Join(s.Dir, "relay.kubeconfig")}
	for _, entry := range config.Clusters {
		entry.Server = "https://" + listener.Addr().String()
	}
	if err := clientcmd.WriteToFile(*config, r.kubeconfig); err != nil {
		_ = listener.Close()
		return nil, err
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.pass(ctx, client, strings.TrimPrefix(s.Config.Host, "https://"))
		}
	}()
	return r, nil
}

func (r *relay) pass(ctx context.Context, client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	upstream, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(upstream, client)
		_ = upstream.Close()
	}()
	_, _ = io.Copy(counter{client, &r.received}, upstream)
}

type counter struct {
	to    io.Writer
	total *atomic.Int64
}

func (c counter) Write(data []byte) (int, error) {
	c.total.Add(int64(len(data)))
	return c.to.Write(data)
}
