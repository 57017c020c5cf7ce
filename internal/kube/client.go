// Package kube is what every command that writes to a cluster shares: the clients, the retry rule, the Lease and the ConfigMap store.
package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"example.com/flightgate/internal/redact"
)

// UnknownUser is used when the cluster does not say who the caller is.
const UnknownUser = "an unknown user"

const (
	maxEventMessage = 1024
	// requestTimeout ends a request to an API server that is rebooting.
	requestTimeout = 30 * time.Second
)

// Client holds the API clients of one cluster, and names the namespace for flightgate's state.
type Client struct {
	Typed     kubernetes.Interface
	Dynamic   dynamic.Interface
	Metadata  metadata.Interface
	Namespace string

	mu   sync.Mutex
	user string
}

// New sends no request.
func New(config *rest.Config, namespace string) (*Client, error) {
	config = rest.CopyConfig(config)
	config.Timeout = cmp.Or(config.Timeout, requestTimeout)
	typed, typedErr := kubernetes.NewForConfig(config)
	untyped, untypedErr := dynamic.NewForConfig(config)
	meta, metaErr := metadata.NewForConfig(config)
	if err := cmp.Or(typedErr, untypedErr, metaErr); err != nil {
		return nil, err
	}
	return &Client{Typed: typed, Dynamic: untyped, Metadata: meta, Namespace: namespace}, nil
}

// CreateInNamespace runs create, which makes an object in the state namespace. If the namespace is missing it makes that
// and runs create again, so an account needs no right to namespaces where the namespace exists.
func (c *Client) CreateInNamespace(ctx context.Context, create func() error) error {
	if err := create(); !namespaceMissing(err) {
		return err
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace, Labels: Labels()}}
	if _, err := c.Typed.CoreV1().Namespaces().Create(ctx, namespace, metav1.CreateOptions{}); err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("namespace %s does not exist and cannot be made (create it, or name another with --state-namespace): %w", c.Namespace, err)
	}
	return create()
}

func namespaceMissing(err error) bool {
	var status apierrors.APIStatus
	return apierrors.IsNotFound(err) && errors.As(err, &status) && status.Status().Details != nil && status.Status().Details.Kind == "namespaces"
}

// Labels marks an object as made by flightgate.
func Labels() map[string]string {
	return map[string]string{"app.kubernetes.io/managed-by": "flightgate"}
}

// User is the name under which the API server knows the caller, or UnknownUser.
func (c *Client) User(ctx context.Context) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.user == "" {
		c.user = c.askUser(ctx)
	}
	if c.user == "" {
		return UnknownUser
	}
	return c.user
}

func (c *Client) askUser(ctx context.Context) string {
	review, err := c.Typed.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err == nil {
		return review.Status.UserInfo.Username
	}
	return ""
}

// Event leaves an Event on an object, with the user's name after the message. The kind is corev1.EventTypeNormal or Warning.
// That of a cluster-wide object goes in the namespace "default", as the API demands.
func (c *Client) Event(ctx context.Context, object corev1.ObjectReference, kind, reason, message string) error {
	namespace := object.Namespace
	if namespace == "" {
		namespace = metav1.NamespaceDefault
	}
	message = redact.Text(message)
	by := " (by " + c.User(ctx) + ")"
	if room := max(0, maxEventMessage-len(by)); len(message) > room {
		message = strings.ToValidUTF8(message[:room], "")
	}
	now := metav1.Now()
	_, err := c.Typed.CoreV1().Events(namespace).Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{GenerateName: "flightgate-", Labels: Labels()},
		InvolvedObject: object, Type: kind, Reason: reason, Message: message + by,
		Source: corev1.EventSource{Component: "flightgate"}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}, metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("leaving an Event on %s %s: %w", object.Kind, object.Name, err)
	}
	return nil
}
