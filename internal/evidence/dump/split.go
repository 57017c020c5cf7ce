package dump

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"example.com/flightgate/internal/plaintext"
	"example.com/flightgate/internal/redact"
)

// headBytes is how much of a file is read to tell what it is.
const headBytes = 64 << 10

const saveAgain = "save it with `oc get ... -o yaml`"

// errForeign is the problem of a file that is something else altogether. In a folder or an archive it is passed over.
var errForeign = errors.New("it holds no Kubernetes objects")

var (
	// chatter is what oc, kubectl and shells print beside the objects, and the fence around them in a ticket.
	chatter = regexp.MustCompile(`^(Warning: |WARNING: |[IWE]\d{4} \d\d:|[Ee]rror( from server[^:]*)?: |Flag --|No resources found|Unable to |The connection to |Cluster info dumped|\$ |\x60{3})`)
	// complaint is the chatter that says that something was not listed.
	complaint     = regexp.MustCompile(`^(Error from server|error: |Unable to connect|The connection to )`)
	documentStart = regexp.MustCompile(`^\x{FEFF}?\s*(---|%YAML|\{|\[\s*(\{|\]|$)|- |-$|["']?[a-z][A-Za-z]*["']?\s*:(\s|$))`)
	objectKey     = regexp.MustCompile(`(?m)(^|[{,\s])["']?(apiVersion|items|metadata)["']?\s*:`)
	jsonStart     = regexp.MustCompile(`^\x{FEFF}?\s*(\[\s*)?(\{\s*["}]|\])`)
	tableHeader   = regexp.MustCompile(`(?m)^(NAMESPACE|NAME|LAST SEEN)\s+[A-Z]`)
	description   = regexp.MustCompile(`(?m)^Name:\s{2,}\S`)
	webPage       = regexp.MustCompile(`(?i)^\s*<(!doctype html|html|head|body|a href|!--|meta|script)`)
)

// The lines between which `kubectl cluster-info dump` prints a container's log.
const (
	logsStart = "==== START logs for "
	logsEnd   = "==== END logs for "
)

// splitter cuts one file into pieces without parsing them, so that no list is ever held whole.
type splitter struct {
	file   *file
	in     *bufio.Reader
	limits limits
	emit   func(*piece) error
	// line counts the lines that have been read.
	line int
	// long holds a line that does not fit the reader's buffer.
	long []byte
	// unterminated says that the last line had no line break.
	unterminated bool
}

func (w *walker) split(f *file, raw *bufio.Reader) error {
	if f.place.failed {
		return collectorErrors(raw)
	}
	in := w.borrow(w.meter.text(plaintext.Decode(raw)))
	defer w.giveBack(in)
	head, err := in.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if bytes.IndexByte(head, '\n') < 0 && bytes.IndexByte(head, '\r') >= 0 {
		in = w.borrow(carriageReturns{in})
		defer w.giveBack(in)
		head, _ = in.Peek(headBytes)
	}
	f.request = requestIn(head)
	start, err := findStart(head, f.place.layout != loose)
	if err != nil && f.request != "" {
		return unanswered(f.request, head)
	}
	if err != nil {
		return err
	}
	s := &splitter{file: f, in: in, limits: w.limits, emit: w.emit}
	isJSON := jsonStart.Match(head[start:])
	for range bytes.Count(head[:start], []byte("\n")) {
		line, err := s.readLine()
		if err != nil {
			return err
		}
		if _, err := s.skipChatter(line); err != nil {
			return err
		}
	}
	if isJSON {
		return s.splitJSON()
	}
	return s.splitYAML()
}

// findStart returns the offset of the first document, below any warnings, or says what the file is instead.
func findStart(head []byte, inBundle bool) (int, error) {
	const mostLinesAbove = 50
	trimmed := bytes.TrimSpace(head)
	switch {
	case len(trimmed) == 0 && len(head) < headBytes:
		return 0, errors.New("it is empty: the command that wrote it may have failed")
	case inBundle && (string(trimmed) == "[]" || string(trimmed) == "null"):
		return 0, nil
	case webPage.Match(head):
		return 0, errors.New("it is a web page, such as a login page or a proxy's error: log in and " + saveAgain)
	case bytes.IndexByte(head[:min(len(head), magicBytes)], 0) >= 0:
		return 0, fmt.Errorf("%w: it is binary, and neither tar, zip, gzip, xz, zstd nor bzip2", errForeign)
	}
	offset, above := 0, 0
	for line := range bytes.Lines(head) {
		switch {
		case chatter.Match(line), len(bytes.TrimSpace(line)) == 0, line[0] == '#':
		case tableHeader.Match(line):
			return 0, errors.New("it is a table: " + saveAgain)
		case description.Match(line):
			return 0, errors.New("it is the output of `oc describe`: " + saveAgain)
		case documentStart.Match(bytes.TrimRight(line, "\r\n")):
			if !objectKey.Match(head[offset:]) {
				return 0, fmt.Errorf("%w: %s", errForeign, saveAgain)
			}
			return offset, nil
		default:
			above++
		}
		if offset += len(line); above > mostLinesAbove {
			break
		}
	}
	if first, _, _ := bytes.Cut(trimmed, []byte("\n")); chatter.Match(first) {
		return 0, fmt.Errorf("it holds a message and no objects: %.200q", redact.Text(string(bytes.TrimSpace(first))))
	}
	return 0, fmt.Errorf("%w: %s", errForeign, saveAgain)
}

func collectorErrors(note io.Reader) error {
	text, _ := io.ReadAll(io.LimitReader(note, 300))
	return fmt.Errorf("the collector failed: %s", strings.Join(strings.Fields(string(text)), " "))
}

// readLine returns the next line without its ending, which is valid until the next read.
func (s *splitter) readLine() ([]byte, error) {
	line, err := s.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		s.long = append(s.long[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) {
			if len(s.long) > s.limits.objectBytes {
				return nil, s.limits.objectTooLarge()
			}
			line, err = s.in.ReadSlice('\n')
			s.long = append(s.long, line...)
		}
		line = s.long
	}
	if err != nil && (len(line) == 0 || !errors.Is(err, io.EOF)) {
		return nil, err
	}
	s.line, s.unterminated = s.line+1, err != nil
	for len(line) > 0 && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
		line = line[:len(line)-1]
	}
	return bytes.TrimPrefix(line, []byte(plaintext.ByteOrderMark)), nil
}

// skipChatter reports whether a line is no part of any object. If a log starts there, it skips the log too.
func (s *splitter) skipChatter(line []byte) (bool, error) {
	if bytes.HasPrefix(line, []byte(logsStart)) {
		for !bytes.Contains(line, []byte(logsEnd)) {
			var err error
			if line, err = s.readLine(); errors.Is(err, io.EOF) {
				return true, errCutOff
			} else if err != nil {
				return true, err
			}
		}
		return true, nil
	}
	if complaint.Match(line) {
		return true, s.emit(&piece{file: s.file, role: remark, text: line})
	}
	return chatter.Match(line), nil
}

// carriageReturns reads a file whose lines end in CR alone.
type carriageReturns struct{ io.Reader }

func (c carriageReturns) Read(into []byte) (int, error) {
	n, err := c.Reader.Read(into)
	for i, b := range into[:n] {
		if b == '\r' {
			into[i] = '\n'
		}
	}
	return n, err
}
