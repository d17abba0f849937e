package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	htmlType     = "text/html; charset=utf-8"
	jsonType     = "application/json"
	workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

// request is a request with its share of the server's room.
type request struct {
	*http.Request
	lease *lease
}

// reply is a response that is ready to send.
type reply struct {
	contentType string
	download    string // the file's name, if it is one
	content     []byte
}

func jsonReply[Data any](data Data) (reply, error) {
	content, err := json.Marshal(data)
	return reply{contentType: jsonType, content: content}, err
}

// refusal is an error whose words are for the student.
type refusal struct {
	status  int
	Message string `json:"message"`
	// Moves are the other problems that the work may be meant for.
	Moves []move `json:"moves,omitempty"`
}

func refuse(status int, message string) *refusal { return &refusal{status: status, Message: message} }

func (r *refusal) Error() string { return r.Message }

var errBusy = refuse(http.StatusServiceUnavailable, "Too many people are checking at once. Try again in a minute.")

func (s *Server) handle(respond func(*request) (reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), s.limits.Time)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, s.limits.Upload)
		own := s.room.lease(func() { hangUp(w) })
		defer own.end()
		answer, err := respond(&request{r.WithContext(ctx), own})
		if err == nil && !own.holdReply(len(answer.content)) {
			err = errBusy
		}
		if err != nil {
			sendRefusal(w, err)
			return
		}
		w.Header().Set("Content-Type", answer.contentType)
		if answer.download != "" {
			named := map[string]string{"filename": answer.download}
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", named))
		}
		_, _ = w.Write(answer.content) // the student has gone
	})
}

// hangUp ends a read or a write that is waiting for the client.
func hangUp(w http.ResponseWriter) {
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now()) // it is closed already
	_ = connection.SetWriteDeadline(time.Now())
}

func sendRefusal(w http.ResponseWriter, err error) {
	refused, isRefusal := errors.AsType[*refusal](err)
	if !isRefusal {
		refused = refuse(http.StatusUnprocessableEntity, sentence(err))
	}
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(refused.status)
	_ = json.NewEncoder(w).Encode(refused) // the student has gone
}

func (s *Server) offered(respond func(*request, *offer) (reply, error)) func(*request) (reply, error) {
	return func(r *request) (reply, error) {
		o, known := s.offers[offerID(r.URL.Query().Get("problem"))]
		if !known {
			return reply{}, refuse(http.StatusNotFound, "That problem is not offered here. Pick one from the list.")
		}
		if !o.whole().Varies() {
			return respond(r, o)
		}
		own, err := s.variantOf(r, o)
		if err != nil {
			return reply{}, err
		}
		return respond(r, own)
	}
}

// inTurn does a job when a worker is free. A job that outlasts its request keeps its worker until it ends.
func inTurn[Answer any](ctx context.Context, workers *semaphore.Weighted, job func() (Answer, error)) (Answer, error) {
	var answer, none Answer
	if workers.Acquire(ctx, 1) != nil {
		return none, errBusy
	}
	done := make(chan error, 1)
	go func() {
		defer workers.Release(1)
		defer func() {
			if cause := recover(); cause != nil {
				message := fmt.Sprintf("stepcheck failed on this work (%v). Show it to your instructor.", cause)
				done <- refuse(http.StatusInternalServerError, message)
			}
		}()
		var err error
		answer, err = job()
		done <- err
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done():
		const message = "This took too long to check. Try again, or hand in fewer rows."
		return none, refuse(http.StatusServiceUnavailable, message)
	}
}
