package alerts

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// Sample is one series of an instant vector.
type Sample struct {
	Labels map[string]string
	Value  float64
}

// errAnswer marks an answer that asking again would not change.
var errAnswer = errors.New("monitoring answered")

// Query evaluates PromQL that gives an instant vector.
func (q *Querier) Query(ctx context.Context, query string) ([]Sample, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	samples, err := q.queryOnce(ctx, query)
	for attempt := 1; attempt < attempts && err != nil && !errors.Is(err, errAnswer) && !errors.As(err, new(outOfReach)); attempt++ {
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(attempt) * retryPause):
			samples, err = q.queryOnce(ctx, query)
		}
	}
	return samples, err
}

// Unreachable reports whether a query's error is one that every other query would meet too.
func Unreachable(err error) bool { return err != nil && !errors.Is(err, errAnswer) }

func (q *Querier) queryOnce(ctx context.Context, query string) ([]Sample, error) {
	// The read role grants get, and the querier's proxy takes a POST for create.
	response, err := q.get(ctx, "/api/v1/query", url.Values{"query": {query}})
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct {
		Status, Error string
		Data          struct {
			ResultType string
			Result     json.RawMessage
		}
	}
	err = json.NewDecoder(io.LimitReader(response.Body, MaxResponse)).Decode(&answer)
	switch {
	case response.StatusCode >= http.StatusInternalServerError || err != nil && response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("%s: %s", q.host, response.Status)
	case err != nil:
		return nil, fmt.Errorf("the answer is not that of a query: %w", err)
	case answer.Status != "success":
		return nil, fmt.Errorf("%w with an error: %s", errAnswer, answer.Error)
	case answer.Data.ResultType != "vector":
		return nil, fmt.Errorf("%w with a result of type %q, and no vector", errAnswer, answer.Data.ResultType)
	}
	var series []struct {
		Metric map[string]string
		Value  [2]any
	}
	if err := json.Unmarshal(answer.Data.Result, &series); err != nil {
		return nil, fmt.Errorf("%w with a malformed vector: %w", errAnswer, err)
	}
	samples := make([]Sample, len(series))
	for i, one := range series {
		samples[i].Labels = one.Metric
		if samples[i].Value, err = strconv.ParseFloat(fmt.Sprint(one.Value[1]), 64); err != nil {
			return nil, fmt.Errorf("%w with a malformed value: %w", errAnswer, err)
		}
	}
	return samples, nil
}
