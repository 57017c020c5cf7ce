package rollout

import (
	"cmp"
	"time"

	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/webhook"
)

// announceStart tells of a run once it has taken on a rollout.
func (d *driver) announceStart() {
	if d.announced || !d.state.Active() {
		return
	}
	d.announced = true
	d.announce(webhook.Started, "`"+d.state.Record.Command()+"` is at step "+string(d.state.Step()))
}

// announceEnd keeps quiet about a run that found nothing to do, or that was refused before any check.
func (d *driver) announceEnd(end *machine.End, err error) {
	state, request := &d.state, d.input.Request
	closedDeadRun := request.CloseOnly && request.DeadRun != "" && state.Record.Unfinished() && state.Record.Step != machine.Held
	arrived := state.Step() == machine.Done || state.Step() == machine.Held
	switch {
	case !state.Active() && !end.Stopped && !closedDeadRun:
	case err != nil:
		d.announce(webhook.Stopped, err.Error())
	case arrived:
		d.announce(webhook.Ended, end.Message)
	default:
		d.announce(webhook.Stopped, end.Message)
	}
}

func (d *driver) announce(event webhook.Event, text string) {
	record, request := &d.state.Record, d.input.Request
	// After a takeover, the rollout is the successor's to tell of.
	if d.notify == nil || request.DryRun || d.input.Superseded {
		return
	}
	message := webhook.Message{
		Event: event, Time: d.env.now().UTC().Truncate(time.Second), Message: text,
		Owner: request.Owner, Pools: request.Pools, To: request.To, Step: string(d.state.Step()),
	}
	if d.state.Active() || request.CloseOnly {
		message.Owner, message.Pools, message.To, message.Step = record.Owner, record.Pools, record.To, string(record.Step)
		if event == webhook.Stopped && record.Unfinished() {
			message.Command = record.Command()
		}
	}
	report := d.result.Report
	if record.Bulk != nil {
		report = cmp.Or(report, record.Bulk.Baseline)
	}
	if report != nil {
		message.Cluster = report.Cluster
		message.Cluster.Source = "" // It says how this process reaches the cluster.
	}
	d.notify(message)
}
