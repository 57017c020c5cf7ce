package cmd

import (
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const modulePrefix = "example.com/flightgate/"

// addGoAPI adds what another module can use of the public packages.
func (s surface) addGoAPI(t *testing.T) {
	packages := loadPublicPackages(t)
	api := goAPI{surface: s, publicNames: map[string]string{}}
	for _, pkg := range packages {
		for _, object := range exported(pkg) {
			api.notePublicName(object)
		}
	}
	for _, pkg := range packages {
		for _, object := range exported(pkg) {
			api.addObject(object)
		}
	}
}

// loadPublicPackages reads the compiler's export data, which the build of this test has left in the cache.
func loadPublicPackages(t *testing.T) (packages []*types.Package) {
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", ".", "../cluster/...", "../checks/...")
	list.Stderr = os.Stderr
	output, err := list.Output()
	require.NoError(t, err)
	files := map[string]string{}
	for line := range strings.Lines(string(output)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !strings.Contains(path, "/internal/") {
			files[path] = file
		}
	}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for path := range files {
		pkg, err := imports.Import(path)
		require.NoError(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

func exported(pkg *types.Package) (objects []types.Object) {
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, pkg.Scope().Lookup(name))
		}
	}
	return objects
}

type goAPI struct {
	surface
	// publicNames maps an internal type to its public alias, so that a type can move without a change to the list.
	publicNames map[string]string
}

func qualified(object types.Object) string {
	return strings.TrimPrefix(object.Pkg().Path(), modulePrefix) + "." + object.Name()
}

func (a goAPI) notePublicName(object types.Object) {
	if name, ok := object.(*types.TypeName); ok && name.IsAlias() {
		if target, ok := types.Unalias(name.Type()).(*types.Named); ok {
			a.publicNames[qualified(target.Obj())] = qualified(name)
		}
	}
}

func (a goAPI) addObject(object types.Object) {
	name := qualified(object)
	switch object := object.(type) {
	case *types.Const:
		a.add("go const %s %s", name, a.spell(object.Type()))
		if object.Val().Kind() == constant.String {
			a.add("go const %s = %s", name, object.Val().ExactString())
		}
	case *types.Var:
		a.add("go var %s %s", name, a.spell(object.Type()))
	case *types.Func:
		a.add("go func %s%s", name, a.spellSignature(object.Signature()))
	case *types.TypeName:
		a.addType(name, types.Unalias(object.Type()))
	}
}

func (a goAPI) addType(name string, t types.Type) {
	if types.Comparable(t) {
		a.add("go type %s, comparable", name)
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		a.add("go type %s struct", name)
		a.addFields(name, underlying)
	case *types.Interface:
		a.addInterface(name, underlying)
	default:
		a.add("go type %s %s", name, a.spell(underlying))
	}
	for prefix, receiver := range map[string]types.Type{"": t, "*": types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				a.add("go method (%s%s).%s%s", prefix, name, method.Obj().Name(), a.spellSignature(method.Type().(*types.Signature)))
			}
		}
	}
}

func (a goAPI) addFields(name string, fields *types.Struct) {
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if promoted, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() && !field.Exported() {
			a.addFields(name, promoted)
		}
		if !field.Exported() {
			continue
		}
		a.add("go field %s.%s %s", name, field.Name(), a.spell(field.Type()))
		key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		if key != "" && key != "-" {
			a.add("go field %s.%s, JSON %s", name, field.Name(), key)
		}
	}
}

// addInterface pins the methods of an interface that others can implement, since one more would break them.
func (a goAPI) addInterface(name string, methods *types.Interface) {
	a.add("go type %s interface", name)
	var names []string
	for method := range methods.Methods() {
		if !method.Exported() {
			return
		}
		names = append(names, method.Name())
	}
	a.add("go type %s, implemented by %v", name, names)
}

var (
	qualifiedName = regexp.MustCompile(`[\w./-]+\.\w+`)
	privateName   = regexp.MustCompile(`(^|/)internal/|\.[a-z]\w*$`)
)

// spell writes a type as a caller sees it. One that a caller cannot name may be renamed freely.
func (a goAPI) spell(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		return "func" + a.spellSignature(signature)
	}
	text := types.TypeString(t, func(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), modulePrefix) })
	return qualifiedName.ReplaceAllStringFunc(text, func(name string) string {
		if !privateName.MatchString(name) {
			return name
		}
		if public, ok := a.publicNames[name]; ok {
			return public
		}
		return "<private>"
	})
}

// spellSignature leaves out the names of parameters, on which no caller depends.
func (a goAPI) spellSignature(signature *types.Signature) string {
	var constraints, parameters, results []string
	for parameter := range signature.TypeParams().TypeParams() {
		constraints = append(constraints, a.spell(parameter)+" "+a.spell(parameter.Constraint()))
	}
	for parameter := range signature.Params().Variables() {
		parameters = append(parameters, a.spell(parameter.Type()))
	}
	for result := range signature.Results().Variables() {
		results = append(results, a.spell(result.Type()))
	}
	if last := len(parameters) - 1; signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := "(" + strings.Join(parameters, ", ") + ")"
	if len(constraints) > 0 {
		text = "[" + strings.Join(constraints, ", ") + "]" + text
	}
	if len(results) > 0 {
		text += " (" + strings.Join(results, ", ") + ")"
	}
	return text
}
