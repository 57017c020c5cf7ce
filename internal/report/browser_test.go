package report

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
)

// browser is one tab of headless Chromium, driven by the DevTools protocol over a pipe.
type browser struct {
	commands, replies *os.File
	reader            *bufio.Reader
	session           string
	lastID            int
	// events maps the name of each event since the page was opened to its parameters.
	events map[string][]string
}

type fields = map[string]any

// findChromium returns $CHROMIUM, or the browser on PATH. Without one it skips the test, and `make test` says so.
func findChromium(t *testing.T) string {
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	if named := os.Getenv("CHROMIUM"); named != "" {
		return named
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("install Chromium, or name it in $CHROMIUM")
	return ""
}

func startBrowser(t *testing.T) *browser {
	// Chromium's helpers may still write here as they exit, which would fail the clean-up of t.TempDir.
	profile, err := os.MkdirTemp("", "flightgate-chromium-")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	chromium := exec.Command(findChromium(t), "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server")
	if os.Geteuid() == 0 {
		chromium.Args = append(chromium.Args, "--no-sandbox")
	}
	theirCommands, commands, err := os.Pipe()
	require.NoError(t, err)
	replies, theirReplies, err := os.Pipe()
	require.NoError(t, err)
	chromium.ExtraFiles = []*os.File{theirCommands, theirReplies}
	require.NoError(t, chromium.Start())
	_, _ = theirCommands.Close(), theirReplies.Close()
	t.Cleanup(func() {
		// Chromium exits when its pipe closes.
		_ = commands.Close()
		defer time.AfterFunc(10*time.Second, func() { _ = chromium.Process.Kill() }).Stop()
		_, _ = chromium.Wait(), replies.Close()
	})

	b := &browser{commands: commands, replies: replies, reader: bufio.NewReader(replies), events: map[string][]string{}}
	target := b.call(t, "Target.createTarget", fields{"url": "about:blank"})
	b.session = b.call(t, "Target.attachToTarget", fields{"targetId": target.TargetID, "flatten": true}).SessionID
	for _, domain := range []string{"Page", "Network", "Log", "Runtime"} {
		b.call(t, domain+".enable", fields{})
	}
	return b
}

// answer holds the fields of every reply that the tests read.
type answer struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value any }
	ExceptionDetails    any
}

type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result answer
	Error  any
}

func (b *browser) call(t *testing.T, method string, params fields) answer {
	t.Helper()
	b.lastID++
	command := fields{"id": b.lastID, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	encoded, err := json.Marshal(command)
	require.NoError(t, err)
	_, err = b.commands.Write(append(encoded, 0))
	require.NoError(t, err)
	for {
		if reply := b.read(t); reply.ID == b.lastID {
			require.Nil(t, reply.Error, method)
			require.Nil(t, reply.Result.ExceptionDetails, params)
			return reply.Result
		}
	}
}

func (b *browser) read(t *testing.T) message {
	t.Helper()
	require.NoError(t, b.replies.SetReadDeadline(time.Now().Add(4*time.Minute)))
	encoded, err := b.reader.ReadBytes(0)
	require.NoError(t, err, "Chromium did not answer")
	var m message
	require.NoError(t, json.Unmarshal(encoded[:len(encoded)-1], &m))
	b.events[m.Method] = append(b.events[m.Method], string(m.Params))
	return m
}

// open shows a report from a file, as the reader of a change request would.
func (b *browser) open(t *testing.T, report *checks.Report) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, []byte(render(t, HTML, report)), 0o644))
	b.navigate(t, "file://"+path)
}

// openInJenkins shows a report under the policy with which Jenkins serves an archived file by default.
func (b *browser) openInJenkins(t *testing.T, report *checks.Report) {
	t.Helper()
	content := render(t, HTML, report)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';")
		_, _ = io.WriteString(w, content)
	}))
	t.Cleanup(server.Close)
	b.navigate(t, server.URL+"/")
}

func (b *browser) navigate(t *testing.T, url string) {
	t.Helper()
	b.emulate(t, "screen", "light", 1200)
	clear(b.events)
	b.call(t, "Page.navigate", fields{"url": url})
	for len(b.events["Page.loadEventFired"]) == 0 || b.eval(t, `location.protocol + document.readyState`) != url[:len("file:")]+"complete" {
		b.read(t)
	}
}

// back returns to the previous page, which may come from the cache or be loaded again.
func (b *browser) back(t *testing.T) {
	clear(b.events)
	b.eval(t, `void setTimeout(() => history.back())`)
	for len(b.events["Page.frameNavigated"]) == 0 {
		b.read(t)
	}
}

func (b *browser) emulate(t *testing.T, media, scheme string, width int) {
	b.call(t, "Emulation.setDeviceMetricsOverride", fields{"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false})
	b.call(t, "Emulation.setEmulatedMedia", fields{"media": media, "features": []fields{{"name": "prefers-color-scheme", "value": scheme}}})
}

func (b *browser) eval(t *testing.T, expression string) any {
	t.Helper()
	return b.call(t, "Runtime.evaluate", fields{"expression": expression, "returnByValue": true}).Result.Value
}

// await waits until an expression is true.
func (b *browser) await(t *testing.T, expression string) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for b.eval(t, expression) != true {
		require.True(t, time.Now().Before(deadline), "it stays false: %s", expression)
		time.Sleep(20 * time.Millisecond)
	}
}

// visible returns the text of each element that matches a selector and can be seen.
func (b *browser) visible(t *testing.T, selector string) []any {
	t.Helper()
	texts, _ := b.eval(t, `[...document.querySelectorAll("`+selector+`")].filter(e => e.checkVisibility()).map(e => e.textContent)`).([]any)
	return texts
}

// press types characters. A tab is the Tab key, and a newline is Enter.
func (b *browser) press(t *testing.T, keys string) {
	for _, key := range keys {
		event := fields{"key": string(key), "text": string(key)}
		switch key {
		case '\t':
			event = fields{"key": "Tab", "windowsVirtualKeyCode": 9}
		case '\n':
			event = fields{"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
		case ' ':
			event["windowsVirtualKeyCode"] = 32
		}
		for _, event["type"] = range []string{"keyDown", "keyUp"} {
			b.call(t, "Input.dispatchKeyEvent", event)
		}
	}
}

// keep saves a picture of the page in the folder $SCREENSHOTS, if that is set, for a person to look at.
func (b *browser) keep(t *testing.T, name string) {
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	method, params := "Page.captureScreenshot", fields{"captureBeyondViewport": true}
	if filepath.Ext(name) == ".pdf" {
		method, params = "Page.printToPDF", fields{}
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), b.call(t, method, params).Data, 0o644))
}
