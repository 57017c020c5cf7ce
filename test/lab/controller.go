package lab

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
)

// trigger is a resource whose changes wake a controller. Most of a lab's processor time goes to the API server,
// so a controller sleeps through the changes that cannot concern it.
type trigger struct {
	resource schema.GroupVersionResource
	// matters is nil if every change does.
	matters func(watch.EventType, metav1.Object) bool
}

// beyondStatus accepts every change to an object but one of its status alone.
func beyondStatus() func(watch.EventType, metav1.Object) bool {
	seen := map[string]string{}
	return func(event watch.EventType, object metav1.Object) bool {
		before := seen[object.GetName()]
		seen[object.GetName()] = fmt.Sprint(object.GetGeneration(), object.GetLabels(), object.GetAnnotations())
		return event != watch.Modified || seen[object.GetName()] != before
	}
}

// control runs reconcile, after the delay, whenever one of the triggers fires, and again if it fails.
func (o *operators) control(ctx context.Context, delay time.Duration, reconcile func(context.Context) error, triggers ...trigger) {
	changed := make(chan struct{}, 1)
	notify := func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	for _, trigger := range triggers {
		o.running.Go(func() { o.follow(ctx, trigger, notify) })
	}
	o.running.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-changed:
			}
			sleep(ctx, delay)
			// The pass that starts now also sees what changed during the delay.
			select {
			case <-changed:
			default:
			}
			if err := reconcile(ctx); err != nil && ctx.Err() == nil {
				o.log(err)
				notify()
			}
		}
	})
}

// follow also notifies on each new connection, since a deletion may have been missed.
func (o *operators) follow(ctx context.Context, trigger trigger, notify func()) {
	client := metadata.NewForConfigOrDie(o.Config).Resource(trigger.resource)
	for ok := true; ok; ok = sleep(ctx, 200*time.Millisecond) {
		events, err := client.Watch(ctx, metav1.ListOptions{ResourceVersion: "0"})
		if err != nil {
			continue
		}
		notify()
		for event := range events.ResultChan() {
			object, isObject := event.Object.(metav1.Object)
			if isObject && (trigger.matters == nil || trigger.matters(event.Type, object)) {
				notify()
			}
		}
	}
}
