package read

import (
	"fmt"
	"path/filepath"
	"slices"

	"example.com/flightgate/internal/change/glob"
)

func validatePatterns(patterns []string) error {
	for _, pattern := range patterns {
		if err := glob.Validate(pattern); err != nil {
			return fmt.Errorf("--exclude %q: %w", pattern, err)
		}
	}
	return nil
}

// excludes goes by a file's path from the working directory, and from each of the paths that were named.
func (r *reader) excludes(name string) bool {
	if len(r.Exclude) == 0 || name == Stdin {
		return false
	}
	absolute := func(name string) string {
		if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(r.workDir, name)
	}
	name = r.twin(name)
	file, roots := absolute(name), r.Paths
	if r.twins != nil {
		roots = r.twins
	}
	var forms []string
	if !filepath.IsAbs(name) {
		forms = append(forms, filepath.Clean(name))
	}
	if name != "." && slices.ContainsFunc(roots, func(root string) bool { return absolute(root) == file }) {
		forms = append(forms, filepath.Base(file))
	}
	for _, root := range append([]string{"."}, roots...) {
		if relative, err := filepath.Rel(absolute(root), file); err == nil && filepath.IsLocal(relative) && relative != "." {
			forms = append(forms, relative)
		}
	}
	return slices.ContainsFunc(r.Exclude, func(pattern string) bool {
		if filepath.IsAbs(pattern) && glob.Match(pattern, file) {
			return true
		}
		return slices.ContainsFunc(forms, func(form string) bool { return form != "." && glob.Match(pattern, form) })
	})
}
