package read

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/flightgate/internal/redact"
)

// readRevision reads the paths as Git has them. The whole tree is checked out, since an overlay reaches beyond its folder.
func (r *reader) readRevision(ctx context.Context, paths []string) error {
	if slices.Contains(paths, "-") {
		return errors.New("standard input has no history; give the earlier objects with --base")
	}
	if _, err := exec.LookPath("git"); err != nil {
		return errors.New("`git` is not on PATH; install it, or give the earlier files with --base")
	}
	folder := r.resolve(paths[0])
	for info, err := os.Stat(folder); err != nil || !info.IsDir(); info, err = os.Stat(folder) {
		folder = filepath.Dir(folder)
	}
	top, err := git(ctx, folder, "", "rev-parse", "--show-toplevel")
	if err != nil {
		return fmt.Errorf("%s: %w", paths[0], err)
	}
	commit, err := baseCommit(ctx, top, r.Since)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "flightgate-base-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	tree := filepath.Join(r.realPath(scratch), "tree")
	if err := checkOut(ctx, top, commit, tree); err != nil {
		return err
	}
	r.twins = []string{}
	for _, path := range paths {
		relative, err := filepath.Rel(r.realPath(top), r.resolve(path))
		if err != nil || !filepath.IsLocal(relative) {
			return fmt.Errorf("%s is not in the repository %s", path, top)
		}
		if earlier := filepath.Join(tree, relative); exists(earlier) {
			r.Paths, r.twins = append(r.Paths, earlier), append(r.twins, path)
		}
	}
	if err := r.readAll(ctx); err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), tree+string(filepath.Separator), ""))
	}
	return nil
}

// resolve is realPath for a path that may have been deleted.
func (r *reader) resolve(path string) string {
	if parent := filepath.Dir(path); !exists(path) && parent != path {
		return filepath.Join(r.resolve(parent), filepath.Base(path))
	}
	return r.realPath(path)
}

// baseCommit takes the merge base where the revision and HEAD have diverged. What others have added since would otherwise count as deleted.
func baseCommit(ctx context.Context, top, revision string) (string, error) {
	commit, err := git(ctx, top, "", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", errors.Join(ctx.Err(), errors.New("the repository has no such commit; a shallow clone must fetch it first"))
	}
	// A shallow clone may know no common commit.
	common, _ := git(ctx, top, "", "merge-base", commit, "HEAD")
	if head, _ := git(ctx, top, "", "rev-parse", "HEAD"); common != "" && common != head {
		return common, nil
	}
	return commit, nil
}

// checkOut uses an index of its own, so that the repository stays as it is.
func checkOut(ctx context.Context, top, commit, tree string) error {
	index := tree + ".index"
	if err := os.MkdirAll(filepath.Join(tree, ".git"), 0o700); err != nil {
		return err
	}
	if _, err := git(ctx, top, index, "read-tree", commit); err != nil {
		return err
	}
	if _, err := git(ctx, top, index, "checkout-index", "--all", "--prefix="+tree+string(filepath.Separator)); err != nil {
		return err
	}
	// What a sparse checkout leaves out is not deleted.
	listed, err := git(ctx, top, "", "ls-files", "-t", "-z")
	for entry := range strings.SplitSeq(listed, "\x00") {
		if name, sparse := strings.CutPrefix(entry, "S "); sparse && !exists(filepath.Join(top, name)) {
			if root, err := os.OpenRoot(tree); err == nil {
				_, _ = root.Remove(name), root.Close() // The commit may not have it.
			}
		}
	}
	return err
}

func git(ctx context.Context, dir, index string, args ...string) (string, error) {
	options := []string{"-C", dir, "-c", "core.fsmonitor=false"}
	// A hook's variables would tie git to another repository than that of the paths.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	if index != "" {
		options, env = append(options, "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"), append(env, "GIT_INDEX_FILE="+index)
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "git", append(options, args...)...) //nolint:gosec // It is the user's own program.
	command.Env, command.Stderr = env, &complaints
	output, err := command.Output()
	if complaint, _, _ := strings.Cut(complaints.String(), "\n"); err != nil && complaint != "" {
		return "", errors.New("git: " + redact.Text(strings.TrimPrefix(complaint, "fatal: ")))
	} else if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}
