package nodefile

import "regexp"

const imageName = `[A-Za-z0-9][\w.:-]*/[\w./:@-]+`

var (
	wholeImageName = regexp.MustCompile(`^` + imageName + `$`)
	staticPodImage = regexp.MustCompile(`(?m)^[\s-]*image:\s*["']?(` + imageName + `)["']?\s*$`)
	// A unit's text has no field for an image. MCO's units name theirs by digest, which nothing else looks like.
	pinnedImage = regexp.MustCompile(imageName + `@sha256:[0-9a-f]{64}`)
)

func inspectStaticPod(content []byte) (facts Facts) {
	for _, found := range staticPodImage.FindAllSubmatch(content, -1) {
		facts.Images = append(facts.Images, string(found[1]))
	}
	return facts
}
