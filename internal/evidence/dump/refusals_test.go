package dump

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatIsNoDumpIsRefusedWithItsNameAndTheCause(t *testing.T) {
	clean := sampleList(t)
	asJSONList := asJSON(t, object{"apiVersion": "v1", "kind": "List", "items": sampleItems(t)})
	files := tree{"a.yaml": clean, "b.log": strings.Repeat("log\n", 1000)}
	archive, zipped := files.tar(t), files.zip(t)
	packed := func(format string, lost int) string {
		whole := compress(t, format, archive)
		return whole[:len(whole)-lost]
	}
	for name, c := range map[string]struct{ text, cause string }{
		"empty":                 {"", "it is empty"},
		"blank":                 {"\uFEFF \r\n", "it is empty"},
		"login page":            {"\n<!DOCTYPE html>\n<html>Log in</html>", "login page"},
		"table":                 {"Warning: old\nNAME       STATUS   AGE\nworker-1   Ready    3d\n", "it is a table"},
		"server-side table":     {`{"kind": "Table", "apiVersion": "meta.k8s.io/v1", "rows": []}`, "it is a table"},
		"describe":              {"Name:               worker-1\nRoles:              worker\n", "oc describe"},
		"error of oc":           {"error: You must be logged in to the server (Unauthorized)\n", "You must be logged in"},
		"error of the server":   {`{"kind": "Status", "apiVersion": "v1", "message": "nodes is forbidden"}`, "nodes is forbidden"},
		"report":                {`{"apiVersion": "flightgate/v1", "kind": "Report"}`, "--baseline"},
		"other YAML":            {"checks:\n  drain: off\n", "no Kubernetes objects"},
		"binary":                {"\x7fELF\x02\x01\x01\x00\x00", "binary"},
		"cut between two items": {clean[:strings.Index(clean, "- apiVersion: policy")], "the List is cut off"},
		"cut in its kind":       {clean[:strings.Index(clean, "kind: List")+8], "the List is cut off"},
		"cut in a string":       {clean[:strings.Index(clean, "be folded")], "line 24: it is not valid YAML"},
		"cut JSON":              {asJSONList[:len(asJSONList)/2], "cut off"},
		"JSON without its end":  {strings.TrimSuffix(asJSONList, "}\n"), "cut off"},
		"broken unread kind":    {node("a") + `{"apiVersion": "a/v1", "kind": "Other" "x"}`, "line 2"},
		"wrong type":            {strings.Replace(clean, "cpu: 100m", "cpu: lots", 1), "line 26: a Pod does not parse"},
		"misspelt kind":         {strings.Replace(clean, "kind: Pod\n", "kind: pod\n", 1), `no object has the kind "pod"`},
		"garbled kind":          {strings.Replace(clean, "kind: Pod\n", "kind: Pod.\n", 1), `no object has the kind "Pod."`},
		"time with no zone":     {strings.ReplaceAll(clean, `:00Z"`, `:00"`), "a Node does not parse"},
		"budget of no number":   {strings.ReplaceAll(clean, "minAvailable: 1", "minAvailable: n/a"), "neither a count nor a percentage"},
		"no name":               {"apiVersion: v1\nkind: Node\nmetadata:\n", "has no name"},
		"no kind anywhere":      {listOf("v1", "", manifest("", "", "a")), "has no kind"},
		"one page":              {`{"kind": "NodeList", "apiVersion": "v1", "metadata": {"continue": "abc"}, "items": []}`, "one page of a longer list"},
		"tar cut in a member":   {archive[:1000], "cut off"},
		"tar cut in a log":      {archive[:len(archive)-2000], "cut off"},
		"tar without its end":   {archive[:len(archive)-1024], "cut off"},
		"gzip without its sum":  {packed("gz", 4), "cut off"},
		"cut gzip":              {packed("gz", 200), "cut off"},
		"cut xz":                {packed("xz", 200), "cut off"},
		"cut zstd":              {packed("zst", 200), "cut off"},
		"cut zip":               {zipped[:len(zipped)-30], "cut off"},
		"archive of logs":       {tree{"a.log": "log"}.tar(t), "no Kubernetes objects"},
	} {
		t.Run(name, func(t *testing.T) {
			path := saveFile(t, "dump", c.text)
			_, err := Load(t.Context(), optionsFor(path))
			require.ErrorContains(t, err, path)
			assert.Contains(t, strings.ReplaceAll(err.Error(), path, ""), c.cause)
		})
	}
}

func TestAListCutAnywhereBeforeItsKindIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many seconds")
	}
	clean := sampleList(t)
	for length := range strings.Index(clean, "kind: List") + len("kind: List") {
		options := optionsFor("-")
		options.Stdin = strings.NewReader(clean[:length])
		_, err := Load(t.Context(), options)
		require.Error(t, err, clean[:length])
	}
}

func TestWrongCombinationsAreRefused(t *testing.T) {
	clean := sampleList(t)
	bound := func(name, node string) string {
		return manifest("v1", "Pod", name, `"spec": {"nodeName": "`+node+`"}`)
	}
	system := func(uid string) string {
		return `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "kube-system", "uid": "` + uid + `"}}`
	}
	for name, c := range map[string]struct {
		files    tree
		complete bool
		cause    string
	}{
		"two cluster IDs":           {tree{"a.yaml": clean, "b.yaml": strings.Replace(clean, "11111111", "99999999", 1)}, false, "b.yaml are from different clusters"},
		"two plain clusters":        {tree{"a.json": system("1"), "b.json": system("2")}, false, "different clusters"},
		"another cluster's pods":    {tree{"a.json": node("a"), "b.json": bound("x/1", "b") + bound("y/2", "c")}, false, "no pod runs on any of the nodes"},
		"another cluster's archive": {tree{"a.yaml": clean, "i.tar": insightsTree().tar(t)}, false, "different clusters"},
		"a broken file of no kind":  {tree{"a.yaml": clean, "more.yaml": ""}, false, "more.yaml: it is empty"},
		"complete with a cut file":  {tree{"a.yaml": clean, "more.yaml": clean[:900]}, true, "more.yaml"},
		"complete without nodes":    {tree{"a.json": pod("shop/web")}, true, "holds no Nodes"},
		"complete must-gather":      {mustGatherTree(), true, "--complete is refused"},
		"complete support bundle":   {supportBundleTree(), true, "--complete is refused"},
		"complete after an error":   {tree{"a.yaml": clean + "Error from server (Forbidden): jobs.batch is forbidden\n"}, true, "jobs.batch is forbidden"},
	} {
		t.Run(name, func(t *testing.T) {
			options := optionsFor(c.files.write(t))
			options.Complete = c.complete
			_, err := Load(t.Context(), options)
			assert.ErrorContains(t, err, c.cause)
		})
	}
}

func TestADumpThatFillsTheMemoryIsRefused(t *testing.T) {
	small := defaultLimits
	small.heapBytes = 1
	runtime.GC()
	_, err := load(t.Context(), optionsFor("testdata/cluster.yaml"), small)
	assert.ErrorContains(t, err, "GiB of memory")
}

func TestLimitsRefuseTheWholeDump(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many seconds")
	}
	small := defaultLimits
	small.objectBytes, small.objectValues, small.objects, small.aliasBytes = mebibyte, 50_000, 100, 4*mebibyte
	small.freeText, small.freeSkipped, small.textBytes, small.zipBytes = mebibyte, 2*mebibyte, 8*mebibyte, 100

	const head = "apiVersion: v1\nkind: Node\n"
	laughs := head + "a0: &a0 [x, x]\n"
	for level := 1; level < 40; level++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", level, level-1)
	}
	long := strings.Repeat("x", 100_000)
	nested := node("a")
	for range 10 {
		nested = compress(t, "gz", nested)
	}
	deep := strings.Repeat("[", 600) + strings.Repeat("]", 600)
	for name, c := range map[string]struct{ text, cause string }{
		"long line":          {head + "a: " + strings.Repeat(long, 20), "larger than 1 MiB"},
		"large YAML":         {head + strings.Repeat("a: "+long+"\n", 20), "larger than 1 MiB"},
		"large JSON":         {`{"metadata": "` + strings.Repeat(long, 20) + `"}`, "larger than 1 MiB"},
		"many values":        {head + "a: [" + strings.Repeat("1,", 60_000) + "]", "50000 values"},
		"deep JSON":          {`{"metadata": ` + deep + "}", "nest more than 500"},
		"deep flow":          {head + "a: " + deep, "nest more than 500"},
		"deep block":         {head + "a:\n" + strings.Repeat("- ", 600) + "x", "nest more than 500"},
		"billion laughs":     {laughs, "aliases expand"},
		"long alias":         {head + "a: &a " + long + "\nb: [" + strings.Repeat("*a, ", 50) + "]", "aliases expand"},
		"aliases over items": {"kind: List\nitems:\n- {kind: A, a: &a " + long + "}\n" + strings.Repeat("- {kind: A, a: *a}\n", 90), "aliases expand"},
		"many objects":       {strings.Repeat(node("a"), 101), "more than 100 objects"},
		"much text":          {node("a") + strings.Repeat(" ", 9*mebibyte), "GiB of objects"},
		"text bomb":          {compress(t, "zst", node("a")+strings.Repeat(" ", 4*mebibyte)), "500 times its size"},
		"log bomb":           {compress(t, "zst", tree{"a.log": strings.Repeat(" ", 4*mebibyte)}.tar(t)), "500 times its size"},
		"nested archives":    {nested, "archives nest"},
		"zip in a stream":    {compress(t, "gz", tree{"a": node("a")}.zip(t)), "a file of its own"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := load(t.Context(), optionsFor(mustGatherTree().with(tree{"hostile.yaml": c.text}).write(t)), small)
			require.ErrorIs(t, err, errLimit)
			require.ErrorContains(t, err, "hostile.yaml")
			assert.ErrorContains(t, err, c.cause)
		})
	}
}
