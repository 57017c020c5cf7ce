package lab

import "strings"

// EtcdURL is where the API server keeps its objects. It takes plain HTTP.
func (l *Lab) EtcdURL() string {
	for _, arg := range l.apiServerArgs {
		if url, found := strings.CutPrefix(arg, "--etcd-servers="); found {
			return url
		}
	}
	return ""
}
