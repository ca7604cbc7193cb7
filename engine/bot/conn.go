package bot

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"
	"time"

	"pong/engine"
	"pong/internal/plain"
)

const (
	longestAnswer = 1024
	// A bot has patience times this to answer. It is counted in parts, so that a pong which was stopped does not blame the bot.
	patiencePart = time.Second / 4
	patience     = 20
)

// errGone is the fault of a bot whose output has ended.
var errGone = errors.New("it ended before the match did")

// Conn is the way to one bot. Its first fault is final.
type Conn struct {
	ctx     context.Context
	fail    context.CancelCauseFunc
	to      *json.Encoder
	from    *bufio.Reader
	watch   *time.Timer
	waited  atomic.Int32 // in parts, or below zero if no answer is owed
	isFirst bool
	hello   greeting
}

// NewConn talks to a bot that plays a side. Whoever calls it must end any read or write in progress once Failed is closed.
func NewConn(to io.Writer, from io.Reader, rules engine.Rules, side engine.Side, seed uint64) *Conn {
	c := &Conn{to: json.NewEncoder(to), from: bufio.NewReaderSize(from, longestAnswer), hello: newGreeting(rules, side, seed), isFirst: true}
	c.ctx, c.fail = context.WithCancelCause(context.Background())
	c.waited.Store(-1)
	c.watch = time.AfterFunc(time.Hour, c.wait)
	c.watch.Stop()
	return c
}

func (c *Conn) wait() {
	switch waited := c.waited.Load(); {
	case waited+1 == patience:
		c.fail(fmt.Errorf("it was silent for %v: does it flush after each answer?", patience*patiencePart))
	case waited >= 0 && c.waited.CompareAndSwap(waited, waited+1):
		c.watch.Reset(patiencePart)
	}
}

// Failed is closed at the bot's first fault, or at Close.
func (c *Conn) Failed() <-chan struct{} { return c.ctx.Done() }

// Fault returns why the bot has forfeited, or nil. It may be called from any goroutine.
func (c *Conn) Fault() error {
	if err := context.Cause(c.ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// Close is not a fault.
func (c *Conn) Close() { c.fail(nil) }

// Greet sends the greeting, if it has not been sent. It needs no answer.
func (c *Conn) Greet() {
	if c.isFirst {
		c.isFirst = false
		_ = c.to.Encode(c.hello) // If the bot has gone, the next read says so.
	}
}

// ask waits for the answer. After a fault, that is to stand still.
func (c *Conn) ask(q question) engine.Input {
	if c.ctx.Err() != nil {
		return engine.Input{}
	}
	c.waited.Store(0)
	c.watch.Reset(patiencePart)
	defer c.waited.Store(-1)
	c.Greet()
	_ = c.to.Encode(q) // What the bot last printed says more than a broken pipe would.
	input, err := c.readAnswer()
	if err != nil {
		c.fail(err)
	}
	return input
}

func (c *Conn) readAnswer() (engine.Input, error) {
	line, err := c.from.ReadSlice('\n')
	switch {
	case errors.Is(err, bufio.ErrBufferFull):
		return engine.Input{}, fmt.Errorf("it printed a line of over %d bytes: %s", longestAnswer, quoted(line))
	case err != nil:
		return engine.Input{}, errGone
	}
	input, err := parseAnswer(line)
	if err != nil {
		return input, fmt.Errorf("it printed %s, but %w", quoted(line), err)
	}
	if more, _ := c.from.Peek(c.from.Buffered()); len(more) > 0 {
		return engine.Input{}, fmt.Errorf("it printed more than one line for a turn: %s", quoted(more))
	}
	return input, nil
}

// quoted returns the start of a bot's line, with any control codes spelt out.
func quoted(text []byte) string {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	if !strconv.CanBackquote(string(line)) {
		return fmt.Sprintf("%.60q", line)
	}
	return fmt.Sprintf("`%.60s`", plain.Text(string(line)))
}
