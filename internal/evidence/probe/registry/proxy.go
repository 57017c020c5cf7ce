package registry

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"
)

// systemdDirs is in rising precedence.
var systemdDirs = []string{"/usr/lib/systemd", "/run/systemd", "/etc/systemd"}

var (
	quotedWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	unquote    = strings.NewReplacer(`"`, "", `'`, "")
)

// proxyOf works out the proxy that systemd gives a service when it next starts.
// The files are read and not the process's environment: rpm-ostreed runs only on demand.
func proxyOf(node Node, service string) (httpproxy.Config, error) {
	manager, err := settingsOf(node, "system.conf", "system.conf.d")
	if err != nil {
		return httpproxy.Config{}, err
	}
	unit, err := settingsOf(node, "system/"+service, "system/service.d", "system/"+service+".d")
	if err != nil {
		return httpproxy.Config{}, err
	}
	environment := map[string]string{}
	for _, line := range slices.Concat(manager["DefaultEnvironment"], unit["Environment"]) {
		for _, word := range quotedWord.FindAllString(line, -1) {
			name, value, _ := strings.Cut(unquote.Replace(word), "=")
			environment[name] = strings.ReplaceAll(value, "%%", "%")
		}
	}
	for _, file := range unit["EnvironmentFile"] {
		text, err := node.optional(strings.TrimPrefix(file, "-"))
		if err != nil {
			return httpproxy.Config{}, err
		}
		for _, pair := range assignments(text) {
			environment[pair[0]] = strings.Trim(pair[1], `"'`)
		}
	}
	get := func(name string) string { return cmp.Or(environment[name], environment[strings.ToLower(name)]) }
	return httpproxy.Config{HTTPProxy: get("HTTP_PROXY"), HTTPSProxy: get("HTTPS_PROXY"), NoProxy: get("NO_PROXY")}, nil
}

// settingsOf lists each key's values in one of systemd's files and then its drop-ins. An empty value clears the list.
func settingsOf(node Node, file string, dropInDirs ...string) (map[string][]string, error) {
	var main []byte
	dropIns := map[string][]byte{}
	for _, dir := range systemdDirs {
		text, err := node.optional(path.Join(dir, file))
		if err != nil {
			return nil, err
		}
		if text != nil {
			main = text
		}
		for _, dropInDir := range dropInDirs {
			names, err := node.List(path.Join(dir, dropInDir))
			if err != nil {
				return nil, err
			}
			for _, name := range names {
				if path.Ext(name) == ".conf" {
					// One that cannot be read is masked with a link to /dev/null.
					dropIns[name], _ = node.Read(path.Join(dir, dropInDir, name))
				}
			}
		}
	}
	pairs := assignments(main)
	for _, name := range slices.Sorted(maps.Keys(dropIns)) {
		pairs = append(pairs, assignments(dropIns[name])...)
	}
	settings := map[string][]string{}
	for _, pair := range pairs {
		settings[pair[0]] = append(settings[pair[0]], pair[1])
		if pair[1] == "" {
			delete(settings, pair[0])
		}
	}
	return settings, nil
}

func assignments(text []byte) (pairs [][2]string) {
	for line := range strings.Lines(strings.ReplaceAll(string(text), "\\\n", " ")) {
		key, value, found := strings.Cut(strings.TrimSpace(line), "=")
		if found && !strings.HasPrefix(key, "#") && !strings.HasPrefix(key, ";") {
			pairs = append(pairs, [2]string{strings.TrimSpace(key), strings.TrimSpace(value)})
		}
	}
	return pairs
}
