package probe

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/flightgate/internal/probeplan"
)

// RequestVariable is the environment variable in which a pod gets its Request.
const RequestVariable = "FLIGHTGATE_PROBE_REQUEST"

const requestFormat = 1

// EncodeRequest packs a request, which also keeps the kubelet from expanding $(NAME) in it.
func EncodeRequest(r probeplan.Request) string {
	r.Format = requestFormat
	packed, _ := pack(r) // Plain data, written to memory.
	return packed
}

// ReadRequest returns the text of a request, for DecodeRequest.
func ReadRequest(from io.Reader) ([]byte, error) { return io.ReadAll(&limitedReader{Reader: from}) }

// DecodeRequest reads what EncodeRequest wrote. No text is the zero Request.
func DecodeRequest(text string) (request probeplan.Request, err error) {
	if strings.TrimSpace(text) == "" {
		return request, nil
	}
	reader, err := unpack(text)
	if err == nil {
		err = json.NewDecoder(&limitedReader{Reader: reader}).Decode(&request)
	}
	if err != nil {
		return probeplan.Request{}, fmt.Errorf("it is not a request of flightgate's: %w", err)
	}
	if request.Format != requestFormat {
		return probeplan.Request{}, fmt.Errorf("its format is %d and this flightgate reads %d: run the same release here and on the nodes", request.Format, requestFormat)
	}
	return request, nil
}
