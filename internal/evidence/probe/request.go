package probe

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/flightgate/internal/mco/pull"
)

// RequestVariable is the environment variable in which a pod gets its Request.
const RequestVariable = "FLIGHTGATE_PROBE_REQUEST"

const requestFormat = 1

// Request is what an evaluation tells the probe. It stands in a pod's spec, so it holds no credential.
// The zero value is a probe run by hand, which knows nothing of the change.
type Request struct {
	Format int         `json:"format"`
	Host   HostRequest `json:"host,omitzero"`
	// Images is nil unless registries are to be asked.
	Images *pull.Request `json:"images,omitempty"`
}

// HostRequest says what to look at for the check host.
type HostRequest struct {
	// Paths are looked up.
	Paths []string `json:"paths,omitempty"`
	// OnlyPaths leaves out the listings that answer for a change which is given later.
	OnlyPaths bool `json:"onlyPaths,omitempty"`
	// EtcdBackups is the directory of etcd's backups.
	EtcdBackups string `json:"etcdBackups,omitempty"`
	// OthersFiles says that some of what must be read is not root's, for which a pod needs a capability.
	OthersFiles bool `json:"-"`
}

// Encode packs the request, which also keeps the kubelet from expanding $(NAME) in it.
func (r Request) Encode() string {
	r.Format = requestFormat
	packed, _ := pack(r) // Plain data, written to memory.
	return packed
}

// ReadRequest returns the text of a request, for DecodeRequest.
func ReadRequest(from io.Reader) ([]byte, error) { return io.ReadAll(&limitedReader{Reader: from}) }

// DecodeRequest reads what Encode wrote. No text is the zero Request.
func DecodeRequest(text string) (request Request, err error) {
	if strings.TrimSpace(text) == "" {
		return request, nil
	}
	reader, err := unpack(text)
	if err == nil {
		err = json.NewDecoder(&limitedReader{Reader: reader}).Decode(&request)
	}
	if err != nil {
		return Request{}, fmt.Errorf("it is not a request of flightgate's: %w", err)
	}
	if request.Format != requestFormat {
		return Request{}, fmt.Errorf("its format is %d and this flightgate reads %d: run the same release here and on the nodes", request.Format, requestFormat)
	}
	return request, nil
}
