package cluster

import (
	"testing"

	"github.com/stretchr/testify/assert"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestABindingKeepsOnlyServiceAccountsUnlessAPlugInAsksForIt(t *testing.T) {
	accounts := []rbacv1.Subject{{Kind: "ServiceAccount", Name: "web"}, {Kind: "Group", Name: "system:serviceaccounts:shop"}}
	admitted := func(kind Kind) *rbacv1.RoleBinding {
		binding := &rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Name: "admin", Labels: map[string]string{"a": "b"}},
			Subjects:   append([]rbacv1.Subject{{Kind: "User", Name: "somebody@example.com"}}, accounts...),
		}
		NewBuilder().Add(kind, binding)
		return binding
	}
	assert.Equal(t, &rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Name: "admin"}, Subjects: accounts}, admitted(RoleBindings))
	assert.Len(t, admitted(Typed[rbacv1.RoleBinding](KindInfo{Group: rbacv1.GroupName, Kind: "RoleBinding", Resource: "rolebindings"})).Subjects, 3)
}
