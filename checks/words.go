package checks

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/util/duration"

	"example.com/flightgate/cluster"
)

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_@%+=:,./-]+$`)

// Command joins words into a shell command, quoted so that nothing from the cluster is run or expanded.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(oneLine(word), "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// CommandOn is `oc VERB KIND NAME -n NAMESPACE MORE...`.
func CommandOn(verb string, object cluster.Ref, more ...string) string {
	name := object.Name
	if strings.HasPrefix(name, "-") {
		// No valid name starts so, and oc would take it for a flag.
		name = "./" + name
	}
	words := append([]string{"oc"}, strings.Fields(verb)...)
	words = append(words, strings.ToLower(object.Kind), name)
	if object.Namespace != "" {
		words = append(words, "-n", object.Namespace)
	}
	return Command(append(words, more...)...)
}

// Advise puts a line of advice above commands, as a shell comment, so that the whole can be pasted.
func Advise(advice string, commands ...string) string {
	return strings.Join(append([]string{"# " + oneLine(advice)}, commands...), "\n")
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Count is "1 node" or "3 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List is "a, b and c", or "a, b, c, d, e and 7 more".
func List(names []string) string {
	const most = 5
	switch last := len(names) - 1; {
	case last < 1:
		return strings.Join(names, "")
	case last > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	default:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
}

// Duration writes a length of time as kubectl writes an age: "45s", "12m", "3d".
func Duration(d time.Duration) string { return duration.HumanDuration(d) }
