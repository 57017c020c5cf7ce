package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// keyPrefix starts the key of every object.
const keyPrefix = "/registry/"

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

func (l *Lab) deleteKeys(ctx context.Context, keys keyRange) error {
	return l.callEtcd(ctx, "deleterange", keys, &struct{}{})
}

// callEtcd uses etcd's JSON gateway.
func (l *Lab) callEtcd(ctx context.Context, method string, keys keyRange, answer any) error {
	body, err := json.Marshal(keys)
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
		return fmt.Errorf("etcd: %s of %s: %s", method, keys.Key, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
