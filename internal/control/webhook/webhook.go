// Package webhook posts messages about a rollout. See docs/reference/configuration.md.
package webhook

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/redact"
)

const (
	attempts       = 3
	attemptTimeout = 10 * time.Second
)

// Event says what has happened to a rollout.
type Event string

// The events.
const (
	Started Event = "started"
	// Stopped: the run has ended, and the rollout is unfinished or was not begun.
	Stopped Event = "stopped"
	Ended   Event = "ended"
)

// Message is the body of a request. Send fills in the first three fields.
type Message struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Text is all that a chat shows.
	Text    string             `json:"text"`
	Event   Event              `json:"event"`
	Time    time.Time          `json:"time"`
	Cluster checks.ClusterInfo `json:"cluster,omitzero"`
	Owner   string             `json:"owner"`
	Pools   []string           `json:"pools,omitempty"`
	To      string             `json:"to,omitempty"`
	Step    string             `json:"step"`
	Message string             `json:"message"`
	// Command resumes a rollout that has stopped.
	Command string `json:"command,omitempty"`
}

// chatEscapes keep text from the cluster from becoming a link or a mention in Slack.
var chatEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (m *Message) text() string {
	subject := "rollout"
	if m.To != "" {
		subject = "upgrade to " + m.To
	} else if len(m.Pools) > 0 {
		subject += " of pool " + checks.List(m.Pools)
	}
	if name := cmp.Or(m.Cluster.Name, m.Cluster.ID); name != "" {
		subject += " on cluster " + name
	}
	return chatEscapes.Replace(fmt.Sprintf("flightgate: the %s has %s: %s", subject, m.Event, m.Message))
}

// Sender delivers messages in the background, in order. Call its methods from one goroutine at a time.
type Sender struct {
	// URL returns "" if there is no webhook. The URL is a credential, so no error may hold it.
	URL func() (string, error)
	// Commands, if set, makes the commands in a text reach this cluster.
	Commands func(string) string
	Logf     func(format string, args ...any)
	// Pause is the time between attempts.
	Pause time.Duration

	last string
	// delivered is closed when the last message has arrived, or has been given up.
	delivered chan struct{}
}

// Send never waits. It drops a repeat of the last message, as when guard tries a blocked change again.
func (s *Sender) Send(message Message) {
	message = redact.Value(message)
	if s.Commands != nil {
		message.Message, message.Command = s.Commands(message.Message), s.Commands(message.Command)
	}
	message.APIVersion, message.Kind, message.Text = checks.APIVersion, "RolloutEvent", message.text()
	address, err := s.URL()
	if err != nil {
		s.failed(message.Event, err)
	}
	if address == "" || message.Text == s.last {
		return
	}
	previous, delivered := s.delivered, make(chan struct{})
	s.last, s.delivered = message.Text, delivered
	go func() {
		defer close(delivered)
		if previous != nil {
			<-previous
		}
		if err := s.deliver(address, message); err != nil {
			s.failed(message.Event, err)
		}
	}()
}

func (s *Sender) failed(event Event, err error) {
	s.Logf("the webhook was not told that the rollout has %s: %v", event, err)
}

// Flush gives the messages that are on their way some time, before the program exits.
func (s *Sender) Flush(patience time.Duration) {
	if s.delivered == nil {
		return
	}
	select {
	case <-s.delivered:
	case <-time.After(patience):
		s.Logf("the webhook has not answered within %s, so a message may be lost", patience)
	}
}

func (s *Sender) deliver(address string, message Message) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		transient, err := post(address, body)
		if !transient || attempt == attempts {
			return err
		}
		time.Sleep(s.Pause)
	}
}

func post(address string, body []byte) (transient bool, err error) {
	// A signal does not cancel it: that a rollout was interrupted is the message that matters most.
	ctx, cancel := context.WithTimeout(context.Background(), attemptTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return false, errors.New("its URL is not valid")
	}
	request.Header.Set("Content-Type", "application/json")
	// A redirect would send the message, and the URL as its Referer, somewhere that nobody chose.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return true, withoutURL(err)
	}
	_ = response.Body.Close() // It is not read: a server may repeat the URL in it.
	code := response.StatusCode
	if code/100 == 2 {
		return false, nil
	}
	return code >= 500 || code == http.StatusTooManyRequests, fmt.Errorf("it answered %d %s", code, http.StatusText(code))
}

// withoutURL gives only the sort of a failure, since Go's own errors name the URL or its host.
func withoutURL(err error) error {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unresolved:
		return errors.New("its host's name does not resolve")
	case untrusted:
		return errors.New("its certificate is not trusted; SSL_CERT_FILE can name the authority")
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("it did not answer within %s", attemptTimeout)
	case errors.Is(err, syscall.ECONNREFUSED):
		return errors.New("it refused the connection")
	}
	return errors.New("the connection failed")
}
