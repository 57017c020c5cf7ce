package policy

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"
)

// Copy returns a policy without its webhook's URL, which is a credential, and a digest that neither comments nor layout change.
// Both are empty for text that is no policy.
func Copy(saved []byte) (text []byte, digest string) {
	root, err := parseYAML(saved)
	if err != nil {
		return nil, ""
	}
	for i := 0; i+1 < len(root.Content); i += 2 {
		webhook := root.Content[i+1]
		if root.Content[i].Value == "webhook" && slices.ContainsFunc(webhook.Content, func(key *yaml.Node) bool { return key.Value == "url" }) {
			root.Content = slices.Delete(root.Content, i, i+2)
		}
	}
	var content any
	if root.Decode(&content) != nil {
		return nil, ""
	}
	dropComments(root)
	text, _ = yaml.Marshal(root)          // It was decoded from YAML.
	canonical, _ := yaml.Marshal(content) // Likewise.
	return text, fmt.Sprintf("%x", sha256.Sum256(canonical))
}

func dropComments(node *yaml.Node) {
	node.HeadComment, node.LineComment, node.FootComment = "", "", ""
	for _, child := range node.Content {
		dropComments(child)
	}
}
