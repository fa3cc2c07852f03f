; A @native function that TI-BASIC calls: its way in and out. Values cross in variables (variables.s).
;
; It draws on a copy of the picture `backdrop`, which is the screen itself only if somebody is to watch.

PICTURE_TAG = $df
BACKDROP_LENGTH = 4+CANVAS_ROWS*ROW+1

.storage failed, 2
.storage hidden_canvas, ROW*CANVAS_ROWS

.routine enter
        bsr     mark_in_use
.if_used canvas
.if_used wait_key, poll_key, key_held, pace
        bsr     take_screen
        lea     LCD.w,a0
.else
        lea     hidden_canvas(a5),a0
.endif
        bsr     open_canvas
        bsr     find_backdrop
        movea.l canvas(a5),a1
        moveq   #CANVAS_ROWS,d0
        bsr     copy_rows
.if_hidden
        bsr     show_canvas
.endif
.endif
        bsr     __main
finish:
.if_used canvas
        bsr     find_backdrop
        movea.l a0,a1
        movea.l canvas(a5),a0
        moveq   #CANVAS_ROWS,d0
        bsr     copy_rows
.endif
.if_used print
        bsr     store_recording
.endif
stop:   bsr     unwind
.if_used canvas
.if_used wait_key, poll_key, key_held, pace
        bsr     return_screen
.endif
.endif
        move.b  own_flags(a5),d4
        bsr     release
        addq.l  #4,sp
        bra.s   leave
leave_without_memory:                   ; the caller finds its status unchanged
        moveq   #IN_USE,d4
leave:  bsr     let_go
        movem.l (sp)+,d3-d7/a2-a6
        rts

.routine abort (a0) noreturn
        tst.b   failed(a5)
        bne     stop                    ; failed again on the way out
        st      failed(a5)
        bsr     store_failure
        bra     finish

; The ON key.
.routine interrupted
        lea     .text(pc),a0
        bra     abort
.text:  dc.b    5,"Break"

; Return the picture's pixels in a0.
.routine find_backdrop
        lea     backdrop_name(pc),a0
        bsr     find_variable
        beq     bad_input
        btst    #1,d1                   ; archived
        bne     bad_input
        cmpi.w  #BACKDROP_LENGTH,d0
        bne     bad_input
        cmpi.b  #PICTURE_TAG,-1(a0,d0.w)
        bne     bad_input
        addq.l  #4,a0
        rts

.routine print (a0)
        bra     record

.routine wait_key () -> (d0.w in 0..$7fff)
        bra     next_key

.routine bad_input () noreturn
        lea     .text(pc),a0
        bra     abort
.text:  dc.b    38,"a @native function was given bad input"

; Start reading a variable: one value, or a list's values from the first.
.routine open_input (a0)
        bsr     find_variable
        beq     bad_input
        adda.l  d0,a0
        cmpi.b  #LIST_TAG,-1(a0)
        bne.s   .plain
        subq.l  #1,a0
.plain: move.l  a0,reader(a5)
        rts

.routine input_int () -> (d0.l) uses d0-d2/a0
        movea.l reader(a5),a0
        cmpi.b  #INTEGER_TAG,-(a0)
        bne.s   .other
        moveq   #0,d0
        move.b  -(a0),d0
        beq.s   .done
        subq.b  #1,d0
        bne.s   .other
        move.b  -(a0),d0                ; most values fit one byte
.done:  move.l  a0,reader(a5)
        rts
.other: movea.l reader(a5),a0
        bsr     parse_int
        bmi     bad_input
        move.l  a0,reader(a5)
        rts

.routine input_bool () -> (d0.b in 0..1) uses d0/a0
        movea.l reader(a5),a0
        move.b  -(a0),d0
        move.l  a0,reader(a5)
        subi.b  #FALSE_TAG,d0
        cmpi.b  #1,d0
        bhi     bad_input
        rts

.storage input_buffer, 256

.routine input_text () -> (a0)
        movea.l reader(a5),a0
        cmpi.b  #STRING_TAG,-(a0)
        bne     bad_input
        subq.l  #1,a0
        lea     input_buffer+256(a5),a1
        moveq   #0,d0
.next:  move.b  -(a0),-(a1)
        beq.s   .whole
        addq.b  #1,d0
        bne.s   .next
        bra     bad_input
.whole: move.l  a0,reader(a5)
        move.b  d0,(a1)
        movea.l a1,a0
        rts

.routine output_bool (d0.b)
        addi.b  #FALSE_TAG,d0
        bra     write_byte

; Store what was written under the name a0, and start afresh.
.routine store_output (a0)
        bsr     store_written
        tst.b   d0
        beq     no_memory
        rts

; The wire of a program with a heap (stdlib/wire.py). An allocation may move it, so each read finds it again.
.storage wire_end, 4
.storage wire_taken, 4                  ; bytes

.routine find_wire
        lea     wire_name(pc),a0
        bsr     open_input
        move.l  a0,wire_end(a5)
        suba.l  wire_taken(a5),a0
        move.l  a0,reader(a5)
        rts

.routine pass_wire
        move.l  wire_end(a5),d1
        sub.l   reader(a5),d1
        move.l  d1,wire_taken(a5)
        rts

.routine receive_int () -> (d0.l)
        bsr     find_wire
        bsr     parse_int
        bmi.s   .large
        move.l  a0,reader(a5)
        bra     pass_wire
.large: lea     overflow_text(pc),a0    ; TI-BASIC's ints have no limit, and it would be slow to check each
        bra     abort

.routine receive_piece () -> (a0)
        bsr     find_wire
        bsr     input_text
        bra     pass_wire

.routine begin_sending ()
        bsr     write_afresh
        bra     output_list

.routine send_int (d0.l)
        bra     output_int

.routine send_piece (a0)
        bra     output_text

.routine end_sending ()
        lea     wire_name(pc),a0
        bra     store_output
