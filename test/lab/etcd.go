package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// keyPrefix starts the key of every object.
const keyPrefix = "/registry/"

// operationsPerTransaction is etcd's limit.
const operationsPerTransaction = 128

// EtcdURL is where the API server keeps its objects. It takes plain HTTP.
func (l *Lab) EtcdURL() string {
	for _, arg := range l.apiServerArgs {
		if url, found := strings.CutPrefix(arg, "--etcd-servers="); found {
			return url
		}
	}
	return ""
}

// keyRange is one key, or with End all from Key up to it.
type keyRange struct {
	Key      []byte `json:"key"`
	End      []byte `json:"range_end,omitempty"`
	KeysOnly bool   `json:"keys_only,omitempty"`
}

// keysUnder takes a prefix that ends in a slash, after which "0" is the next byte.
func keysUnder(prefix string) keyRange {
	return keyRange{Key: []byte(prefix), End: []byte(strings.TrimSuffix(prefix, "/") + "0")}
}

func (l *Lab) listKeys(ctx context.Context) (keys []string, err error) {
	all := keysUnder(keyPrefix)
	all.KeysOnly = true
	var found struct{ KVs []struct{ Key []byte } }
	err = l.callEtcd(ctx, "range", all, &found)
	for _, entry := range found.KVs {
		keys = append(keys, string(entry.Key))
	}
	return keys, err
}

// deleteKeys takes few transactions, since a controller that sees a pod outlive its owner goes to work on it.
func (l *Lab) deleteKeys(ctx context.Context, ranges ...keyRange) error {
	type operation struct {
		Delete keyRange `json:"request_delete_range"`
	}
	for batch := range slices.Chunk(ranges, operationsPerTransaction) {
		var operations []operation
		for _, keys := range batch {
			operations = append(operations, operation{keys})
		}
		if err := l.callEtcd(ctx, "txn", map[string]any{"success": operations}, &struct{}{}); err != nil {
			return err
		}
	}
	return nil
}

// callEtcd uses etcd's JSON gateway.
func (l *Lab) callEtcd(ctx context.Context, method string, question, answer any) error {
	body, err := json.Marshal(question)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, l.EtcdURL()+"/v3/kv/"+method, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("etcd: %s: %s", method, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
