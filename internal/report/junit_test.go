package report

import (
	"encoding/xml"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab/tools"
)

// validJUnit has xmllint hold a document to the schema of Jenkins' xUnit plug-in.
func validJUnit(t *testing.T, document string) junitSuite {
	t.Helper()
	xmllint, err := tools.Find(t.Context(), "xmllint", "libxml2")
	require.NoError(t, err)
	validate := exec.Command(xmllint, "--noout", "--nonet", "--schema", "testdata/junit-10.xsd", "-")
	validate.Stdin = strings.NewReader(document)
	out, err := validate.CombinedOutput()
	require.NoError(t, err, "%s", out)
	var suites junitSuites
	require.NoError(t, xml.Unmarshal([]byte(document), &suites))
	return suites.Suite
}

func outcomes(suite junitSuite) string {
	var all []string
	for _, c := range suite.Cases {
		outcome := c.Name
		for name, element := range map[string]*junitOutcome{":failure": c.Failure, ":error": c.Error, ":skipped": c.Skipped} {
			if element != nil {
				outcome += name
			}
		}
		all = append(all, outcome)
	}
	return strings.Join(all, " ")
}

func TestJUnitHasOneOutcomeForEachCheck(t *testing.T) {
	const blockers, others = "drain:failure nodes:failure cni:failure taints:failure ", " pods:skipped csr:error nfs alerts:skipped"
	report := troubled()
	document := render(t, plainJUnit, report)
	requireGolden(t, "pre.xml", document)
	require.Equal(t, blockers+"disruption"+others, outcomes(validJUnit(t, document)))

	flakes := render(t, func(w io.Writer, r *checks.Report) error { return JUnit(w, r, true) }, report)
	require.Equal(t, blockers+"disruption:failure disruption"+others, outcomes(validJUnit(t, flakes)))

	report.Strict, report.Errors = true, []string{"the gate was not written"}
	require.Equal(t, blockers+"disruption:failure"+others+" run:error", outcomes(validJUnit(t, render(t, plainJUnit, report))))
}

func TestJUnitBodiesAreCapped(t *testing.T) {
	report := large()
	report.Result("cni").Findings[0].Message = strings.Repeat("界", 10_000)
	suite := validJUnit(t, render(t, plainJUnit, report))
	require.Contains(t, suite.Cases[0].Failure.Body, "3000 Pods on 500 nodes")
	for _, c := range suite.Cases[:4] {
		require.Less(t, len(c.Failure.Body)+len(c.Failure.Message), 10_000)
	}
}
