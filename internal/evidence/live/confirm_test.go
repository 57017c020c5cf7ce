package live

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAConfirmationServesOnlyWhileItIsNewAndNothingWasWrittenSince(t *testing.T) {
	at := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	s, before := &store{confirmed: at}, at.Add(-time.Second)
	assert.True(t, s.isConfirmed(before, at.Add(time.Second)))
	assert.False(t, s.isConfirmed(at.Add(time.Millisecond), at.Add(time.Second)), "a write came after it began")
	assert.False(t, s.isConfirmed(before, at.Add(reuseLimit)), "it is old")
	assert.False(t, s.isConfirmed(before, at.Add(-time.Hour)), "the clock was set back")
	assert.False(t, (&store{}).isConfirmed(time.Time{}, at))
}
