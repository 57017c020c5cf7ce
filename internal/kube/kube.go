// Package kube is what every writing command shares: the namespace for its records, the user's name, and Events.
package kube

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// UnknownUser stands for a user whom the cluster will not name.
const UnknownUser = "an unknown user"

const maxEventMessage = 1024

// Store is flightgate's place in one cluster.
type Store struct {
	Kube      kubernetes.Interface
	Namespace string

	mu   sync.Mutex
	user string
}

// New asks nothing of the cluster yet.
func New(config *rest.Config, namespace string) (*Store, error) {
	kube, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return &Store{Kube: kube, Namespace: namespace}, nil
}

// Create runs create, which makes an object in the namespace. Only if the namespace proves to be missing is it made,
// and create run again, so an account needs no right to namespaces where it exists.
func (s *Store) Create(ctx context.Context, create func() error) error {
	if err := create(); !namespaceMissing(err) {
		return err
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.Namespace, Labels: Labels()}}
	if _, err := s.Kube.CoreV1().Namespaces().Create(ctx, namespace, metav1.CreateOptions{}); err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("namespace %s does not exist and cannot be made (create it, or name another with --state-namespace): %w", s.Namespace, err)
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
func (s *Store) User(ctx context.Context) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.user == "" {
		s.user = s.askUser(ctx)
	}
	if s.user == "" {
		return UnknownUser
	}
	return s.user
}

func (s *Store) askUser(ctx context.Context) string {
	review, err := s.Kube.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err == nil {
		return review.Status.UserInfo.Username
	}
	return ""
}

// Event leaves an Event on an object, with the user's name after the message. The kind is corev1.EventTypeNormal or Warning.
// That of a cluster-wide object goes in the namespace "default", as the API demands.
func (s *Store) Event(ctx context.Context, object corev1.ObjectReference, kind, reason, message string) error {
	namespace := object.Namespace
	if namespace == "" {
		namespace = metav1.NamespaceDefault
	}
	by := " (by " + s.User(ctx) + ")"
	if room := max(0, maxEventMessage-len(by)); len(message) > room {
		message = strings.ToValidUTF8(message[:room], "")
	}
	now := metav1.Now()
	_, err := s.Kube.CoreV1().Events(namespace).Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{GenerateName: "flightgate-", Labels: Labels()},
		InvolvedObject: object, Type: kind, Reason: reason, Message: message + by,
		Source: corev1.EventSource{Component: "flightgate"}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}, metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("leaving an Event on %s %s: %w", object.Kind, object.Name, err)
	}
	return nil
}
