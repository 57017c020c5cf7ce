package image

import (
	"bytes"
	"encoding/json"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

type imageIndex = v1.ImageIndex

// stableIndex is spelled as skopeo spells an index. skopeo 1.9 rewrites any other, so the pushed digest would not be the one in the manifests.
type stableIndex struct {
	imageIndex
	raw []byte
}

func stabilise(index v1.ImageIndex) (v1.ImageIndex, error) {
	raw, err := index.RawManifest()
	if err != nil {
		return nil, err
	}
	var spelling struct {
		SchemaVersion int             `json:"schemaVersion"`
		MediaType     types.MediaType `json:"mediaType"`
		Manifests     []struct {
			MediaType types.MediaType `json:"mediaType"`
			Digest    v1.Hash         `json:"digest"`
			Size      int64           `json:"size"`
			Platform  v1.Platform     `json:"platform"`
		} `json:"manifests"`
	}
	if err := json.Unmarshal(raw, &spelling); err != nil {
		return nil, err
	}
	raw, err = json.Marshal(spelling)
	return stableIndex{index, raw}, err
}

func (s stableIndex) RawManifest() ([]byte, error) { return s.raw, nil }
func (s stableIndex) Size() (int64, error)         { return int64(len(s.raw)), nil }

func (s stableIndex) Digest() (v1.Hash, error) {
	hash, _, err := v1.SHA256(bytes.NewReader(s.raw))
	return hash, err
}
