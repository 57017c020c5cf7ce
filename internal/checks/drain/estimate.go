package drain

import "example.com/flightgate/internal/checks/internal/rehearsal"

// Estimate gives the times of the check's plan, without its verdict. It reads the check's kinds.
var Estimate = rehearsal.Estimate
