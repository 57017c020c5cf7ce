package pull

import (
	"maps"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// Policy is policy.json and the files of registries.d, by path. An empty file asks for nothing.
type Policy map[string]PolicyFile

// PolicyFile is what one of those files says. The scope "" stands for every image that has no other.
type PolicyFile struct {
	Scopes      []string                     `json:"scopes,omitempty"`
	Rejected    []string                     `json:"rejected,omitempty"`
	Signers     map[string][]nodefile.Signer `json:"signers,omitempty"`
	Attachments map[string]bool              `json:"attachments,omitempty"`
}

// IsPolicyFile reports whether a path is part of a Policy.
func IsPolicyFile(name string) bool {
	return name == nodefile.PolicyJSON || nodefile.IsRegistriesDFile(name)
}

// PolicyFileOf takes a file's part of a Policy from its facts.
func PolicyFileOf(facts nodefile.Facts) PolicyFile {
	return PolicyFile{facts.Scopes, facts.Rejected, facts.Signers, facts.Attachments}
}

// PolicyOf returns the policy of a rendered config.
func PolicyOf(config *mcfgv1.MachineConfig) Policy {
	policy := Policy{}
	for _, file := range nodeconfig.Of(config).Files {
		if IsPolicyFile(file.Path) {
			policy[file.Path] = PolicyFileOf(file.Facts())
		}
	}
	return policy
}

// With returns the files with others laid over them.
func (p Policy) With(pending Policy) Policy {
	all := Policy{}
	maps.Copy(all, p)
	maps.Copy(all, pending)
	return all
}

// ID is the same for the same policy, and "" for none.
func (p Policy) ID() string {
	if len(p) == 0 {
		return ""
	}
	return nodefile.Digest(p)
}

// Demanding returns the policy as MCO would render it with these signers for their scopes.
// MCO has signatures looked for at every mirror of such a scope.
func (p Policy) Demanding(signers map[string][]nodefile.Signer) Policy {
	file := p[nodefile.PolicyJSON]
	file.Scopes, file.Signers = slices.AppendSeq(slices.Clone(file.Scopes), maps.Keys(signers)), signers
	return Policy{nodefile.PolicyJSON: file, nodefile.RegistriesD: {Attachments: map[string]bool{"": true}}}
}

// Rule says whether an image is rejected, and who must have signed it. It goes by the image's full name, never by a mirror's.
func (p Policy) Rule(name string) (rejected bool, signers []nodefile.Signer) {
	file := p[nodefile.PolicyJSON]
	for _, scope := range scopesOf(split(name)) {
		if scope == "" || slices.Contains(file.Scopes, scope) {
			return slices.Contains(file.Rejected, scope), file.Signers[scope]
		}
	}
	return false, nil
}

// ReadsAttachments reports whether a node looks for Sigstore signatures at a source. That goes by a mirror's own name.
func (p Policy) ReadsAttachments(source Source) bool {
	separator := ":"
	if strings.Contains(source.Version, ":") {
		separator = "@"
	}
	for _, scope := range scopesOf(source.Repository(), separator+source.Version) {
		for _, name := range slices.Sorted(maps.Keys(p)) {
			if use, set := p[name].Attachments[scope]; set {
				return use
			}
		}
	}
	return false
}

// scopesOf lists the scopes of an image from the narrowest: its own, those of the paths above it, its host, its domains, and "".
func scopesOf(repository, suffix string) []string {
	scopes := []string{repository + suffix, repository}
	for i := len(repository) - 1; i > 0; i-- {
		if repository[i] == '/' {
			scopes = append(scopes, repository[:i])
		}
	}
	host := repository[:strings.IndexAny(repository+"/", ":/")]
	for i, letter := range host {
		if letter == '.' {
			scopes = append(scopes, "*"+host[i:])
		}
	}
	return append(scopes, "")
}

// Names lists the full names that an image's name can stand for, each with its tag or digest.
func (r *Resolver) Names(image string) []string {
	repository, suffix := split(image)
	names := r.qualify(repository)
	for i := range names {
		names[i] += suffix
	}
	return names
}

// SignedAs reports whether a signature that names the image `signed` counts for an image of this full name.
func SignedAs(identity nodefile.Identity, name, signed string) bool {
	repository, suffix := split(name)
	signedRepository, signedSuffix := parseName(signed)
	switch identity.Type {
	case "matchRepository":
		return repository == signedRepository
	case "exactRepository":
		repository, _ = parseName(identity.DockerRepository)
		return repository == signedRepository
	case "exactReference":
		repository, suffix = parseName(identity.DockerReference)
	case "remapIdentity":
		if rest, fits := strings.CutPrefix(repository, identity.Prefix); fits && (rest == "" || rest[0] == '/') {
			repository = identity.SignedPrefix + rest
		}
	}
	anyVersion := strings.HasPrefix(suffix, "@") && identity.Type != "matchExact" && identity.Type != "exactReference"
	return repository == signedRepository && signedSuffix != "" && (anyVersion || suffix == signedSuffix)
}

// parseName puts a name with no registry on Docker Hub, and gives it no tag that it lacks.
func parseName(name string) (repository, suffix string) {
	repository, suffix = split(name)
	if repository == name {
		suffix = ""
	}
	return (&Resolver{search: []string{"docker.io"}}).qualify(repository)[0], suffix
}

// IdentityOf is the signedIdentity that MCO renders for a policy.
func IdentityOf(policy *configv1.ClusterImagePolicy) nodefile.Identity {
	switch identity := policy.Spec.Policy.SignedIdentity; {
	case identity == nil:
	case identity.MatchPolicy == configv1.IdentityMatchPolicyMatchRepository:
		return nodefile.Identity{Type: "matchRepository"}
	case identity.PolicyMatchExactRepository != nil:
		return nodefile.Identity{Type: "exactRepository", DockerRepository: string(identity.PolicyMatchExactRepository.Repository)}
	case identity.PolicyMatchRemapIdentity != nil:
		remap := identity.PolicyMatchRemapIdentity
		return nodefile.Identity{Type: "remapIdentity", Prefix: string(remap.Prefix), SignedPrefix: string(remap.SignedPrefix)}
	}
	return nodefile.Identity{Type: "matchRepoDigestOrExact"}
}
