; A vector is the address of its slots, its length and its capacity. The slots past the length hold no address.
FEW_SLOTS = 2048                        ; past these it grows by an eighth, not twofold, as old and new must both find room
EXACT_SLOTS = 8                         ; up to these, a new one takes a cell of its very size

; A record too large for a list of free cells.
.routine __new_slots (d0.l) -> (a0) uses d0-d1/a0-a1
        bsr     __new_vector
        movea.l a1,a0
        rts

.routine __empty_vector () -> (a0) uses d0/a0
        bsr     __new_3
        moveq   #0,d0
        move.l  d0,(a0)
        move.l  d0,V_LENGTH(a0)
        move.l  d0,V_CAPACITY(a0)
        rts

; Returns the vector and its slots, which are 0.
.routine __new_vector (d0.l) -> (a0, a1) uses d0-d1/a0-a1
        movem.l d2-d3,-(sp)
        moveq   #0,d3
        bsr     __new_filled
        movem.l (sp)+,d2-d3
        move.l  V_LENGTH(a0),d1
        movea.l (a0),a1
        rts

; Move the vector a0 to new room for at least d1.l slots, and for some more than it has. Changes only d0.
.routine __reserve
        movem.l d1/a0-a2,-(sp)
        movea.l a0,a2
        move.l  V_LENGTH(a2),d0
        cmpi.w  #FEW_SLOTS,d0
        blo.s   .few
        lsr.w   #3,d0
.few:   add.l   V_LENGTH(a2),d0
        cmpi.w  #MOST_SLOTS,d0
        bls.s   .capped
        move.w  #MOST_SLOTS,d0
.capped: cmp.l  d1,d0
        bhs.s   .ask
        move.l  d1,d0
.ask:   lsl.l   #2,d0
        moveq   #0,d1
        bsr     __allocate
        lsr.l   #2,d0
        move.l  d0,V_CAPACITY(a2)
        movea.l (a2),a1
        move.l  a0,(a2)
        move.w  V_LENGTH+2(a2),d1
        sub.w   d1,d0
        lsr.w   #1,d1
        bcc.s   .test
        bra.s   .odd
.copy:  move.l  (a1)+,(a0)+
.odd:   move.l  (a1)+,(a0)+
.test:  dbra    d1,.copy
        moveq   #0,d1
        lsr.w   #1,d0
        bcc.s   .left
        bra.s   .one
.clear: move.l  d1,(a0)+
.one:   move.l  d1,(a0)+
.left:  dbra    d0,.clear
        movem.l (sp)+,d1/a0-a2
        rts

.routine __append_slot (a0, d0.l) uses d0-d1/a1
        move.w  V_LENGTH+2(a0),d1
        cmp.w   V_CAPACITY+2(a0),d1
        beq.s   .full
        addq.w  #1,V_LENGTH+2(a0)
        movea.l (a0),a1
        add.w   d1,d1
        adda.w  d1,a1
        move.l  d0,0(a1,d1.w)
        rts
.full:  bsr     __widen
        bra.s   __append_slot

; Make room for at least WIDENING more slots.
.routine __widen (a0) uses a0
        movem.l d0-d1/a1,-(sp)
        move.l  V_LENGTH(a0),d1
        beq.s   .first
        addq.w  #WIDENING,d1
        bsr     __reserve
        bra.s   .done
.first: movea.l a0,a1
        bsr     __new_4
        exg     a0,a1
        move.l  a1,(a0)
        move.w  #4,V_CAPACITY+2(a0)
        move.l  d1,(a1)+
        move.l  d1,(a1)+
        move.l  d1,(a1)+
        move.l  d1,(a1)
.done:  movem.l (sp)+,d0-d1/a1
        rts

; An empty vector with room for d0.l slots, which are not cleared, as they are about to be filled. Returns that number
; in d2.w, and the slots in a1.
.routine __new_roomy (d0.l) -> (a0) uses d0-d2/a0-a1
        move.l  d0,d2
        bgt.s   .some
        moveq   #0,d2
        bra     __empty_vector
.some:  moveq   #EXACT_SLOTS,d1
        cmp.l   d1,d0
        bhi.s   .many
__new_exact:
        move.l  d0,d1
        lsl.w   #2,d0
        lea     __free_cells(a5),a1
        adda.w  d0,a1
        move.l  (a1),d0
        beq.s   .refill
        movea.l d0,a0
        move.l  (a0),(a1)
.made:  movea.l a0,a1                   ; with room for d1.l
        bsr     __new_3
        moveq   #0,d0
        move.l  d0,(a1)                 ; which may still lead to the other free cells
        move.l  a1,(a0)
        move.l  d0,V_LENGTH(a0)
        move.l  d1,V_CAPACITY(a0)
        rts
.refill: move.w d1,d0
        bsr     __refill
        bra.s   .made
.many:  cmpi.l  #MOST_SLOTS,d0
        bhi     __exhausted
        lsl.l   #2,d0
        moveq   #0,d1
        bsr     __allocate
        lea     0(a0,d0.l),a1
        lsr.w   #2,d0
        move.l  d0,d1
        sub.w   d2,d0
        bra.s   .test
.clear: clr.l   -(a1)
.test:  dbra    d0,.clear
        bra.s   .made

; A vector of d0.l slots that hold d3.l.
.routine __new_filled (d0.l, d3.l) -> (a0) uses d0-d2/a0-a1
        bsr     __new_roomy
__fill_slots:
        move.w  d2,V_LENGTH+2(a0)
        lsr.w   #1,d2
        bcc.s   .test
        bra.s   .odd
.fill:  move.l  d3,(a1)+
.odd:   move.l  d3,(a1)+
.test:  dbra    d2,.fill
        rts

; These two use the dead vector whose address is d1.w bytes into the kept ones, if it is there and has the room.
.routine __new_roomy_again (d0.l, d1.w) -> (a0) uses d0-d2/a0-a1
        lea     __free_cells+KEPT_FROM(a5),a1
        adda.w  d1,a1
        move.l  (a1),d1
        beq.s   .new
        movea.l d1,a0
        cmp.l   V_CAPACITY(a0),d0
        bgt.s   .new
        move.l  d0,d2
        bpl.s   .some
        moveq   #0,d2
.some:  move.w  V_LENGTH+2(a0),d1
        clr.w   V_LENGTH+2(a0)
.stale: movea.l (a0),a1
        moveq   #0,d0
        bra.s   .test
.clear: move.l  d0,(a1)+
.test:  dbra    d1,.clear
        movea.l (a0),a1
        rts
.new:   move.l  a1,-(sp)
        bsr     __new_roomy
        movea.l (sp)+,a1
        move.l  a0,(a1)
        move.w  d2,d1                           ; not all of them may be filled
        bra.s   .stale

.routine __new_filled_again (d0.l, d3.l, d1.w) -> (a0) uses d0-d2/a0-a1
        bsr     __new_roomy_again
        bra     __fill_slots

; An empty vector with room for d0.l slots.
.routine __new_spare (d0.l) -> (a0) uses d0-d2/a0-a1
        bsr     __new_vector
        clr.w   V_LENGTH+2(a0)
        rts

; Add to the vector a0, which has the room, d1.w slots of the vector a1 from the d0.w-th.
.routine __copy_slots (a0, a1, d0.w, d1.w) uses d0-d1/a0-a1
        movea.l (a1),a1
        add.w   d0,d0
        adda.w  d0,a1
        adda.w  d0,a1
        move.w  V_LENGTH+2(a0),d0
        add.w   d1,V_LENGTH+2(a0)
        movea.l (a0),a0
        add.w   d0,d0
        adda.w  d0,a0
        adda.w  d0,a0
        bra.s   .test
.copy:  move.l  (a1)+,(a0)+
.test:  dbra    d1,.copy
        rts

; Whether the vector whose identity is d0.l can take d1.l more slots; with 0, whether a new object can have so many.
; A margin is kept, for the handler of the first refusal.
MARGIN = 4096
.storage __is_probing, 2
.storage __is_short, 2
.routine __has_room (d0.l, d1.l) -> (d0.b in 0..1) uses d0-d2/a0-a1
        lsl.l   #2,d0
        beq.s   .sized
        movea.l d0,a0
        move.l  V_LENGTH(a0),d0
        add.l   d0,d1
        cmp.l   V_CAPACITY(a0),d1
        bls.s   .yes
        move.l  d0,d2
        cmpi.w  #FEW_SLOTS,d0
        blo.s   .few
        lsr.w   #3,d0
.few:   add.l   d2,d0
        cmp.l   d1,d0
        bls.s   .sized
        move.l  d0,d1
.sized: suba.l  a0,a0
        cmpi.l  #MOST_SLOTS-MARGIN/4-64,d1
        bhi.s   .no
        lsl.l   #2,d1
        move.l  d1,d2
        addi.w  #MARGIN,d1
        bsr.s   .probe
        bne.s   .ample
        bset    #0,__is_short(a5)
        beq.s   .no
        move.l  d2,d1
        addi.w  #MARGIN/8,d1
        bsr.s   .probe
        bne.s   .yes
.no:    moveq   #0,d0
        rts
.ample: clr.b   __is_short(a5)
.yes:   moveq   #1,d0
        rts
.probe: move.l  d1,d0                   ; take that many bytes and give them back; Z if they are not there
        st      __is_probing(a5)
        moveq   #PLAIN,d1
        bsr     __allocate
        clr.b   __is_probing(a5)
        move.l  a0,d1
        beq.s   .done
        lsr.l   #8,d1
        move.w  d1,__rover(a5)
        lea     __pages(a5),a0
        adda.w  d1,a0
        lsr.l   #8,d0
.free:  move.b  #FREE_PAGE,(a0)+
        dbra    d0,.free
.done:  rts

; Make the vector a0 d0.l times as long.
.routine __repeat (a0, d0.l) uses d0-d2/a0-a1
        move.l  V_LENGTH(a0),d1
        beq.s   .done
        move.w  d1,d2
        tst.l   d0
        bgt.s   .some
        moveq   #0,d0
        bra     __delete_slots
.some:  cmpi.l  #MOST_SLOTS,d0
        bhi.s   .full
        mulu    d0,d1
        cmpi.l  #MOST_SLOTS,d1
.full:  bhi     __exhausted
        bsr     __reserve
        move.l  d1,V_LENGTH(a0)
        movea.l (a0),a0
        sub.w   d2,d1
        cmpi.w  #1,d2
        bne.s   .several
        tst.l   (a0)
        beq.s   .done
.several: add.w d2,d2
        lea     0(a0,d2.w),a1
        adda.w  d2,a1
        bra.s   .test
.copy:  move.l  (a0)+,(a1)+
.test:  dbra    d1,.copy
.done:  rts

; Take d1.w slots out of the vector a0, from the d0.w-th.
.routine __delete_slots (a0, d0.w, d1.w) uses d0-d2/a0-a1
        sub.w   d1,V_LENGTH+2(a0)
        move.w  V_LENGTH+2(a0),d2
        sub.w   d0,d2
        movea.l (a0),a0
        add.w   d0,d0
        adda.w  d0,a0
        adda.w  d0,a0
        move.w  d1,d0
        add.w   d0,d0
        lea     0(a0,d0.w),a1
        adda.w  d0,a1
        bra.s   .test
.move:  move.l  (a1)+,(a0)+
.test:  dbra    d2,.move
        bra.s   .left
.clear: clr.l   (a0)+
.left:  dbra    d1,.clear
        rts

; Put, in place of d1.w slots of the vector a0 from the d0.w-th, d3.w slots of the vector a1 from the d2.w-th.
.routine __splice (a0, d0.w, d1.w, a1, d2.w, d3.w) uses d0-d3/a0-a1
        tst.w   d3
        beq     __delete_slots
        movem.l d4-d5/a2-a3,-(sp)
        movea.l a0,a2
        move.w  d0,d4
        move.w  d2,d0
        add.w   d3,d0
        movea.l (a1),a3
        add.w   d2,d2
        adda.w  d2,a3
        adda.w  d2,a3
        move.w  d3,d5
        sub.w   d1,d5                   ; the growth
        ext.l   d5
        move.l  V_LENGTH(a2),d1
        move.w  d1,d2
        add.l   d5,d1
        cmpa.l  a0,a1
        bne.s   .apart
        cmp.w   d4,d0
        bhi.s   .move                   ; a run that would shift is read from the old slots
.apart: cmp.l   V_CAPACITY(a2),d1
        bls.s   .room
.move:  bsr     __reserve
.room:  tst.w   d5
        bgt.s   .open
        beq.s   .fill
        move.w  d4,d0
        move.w  d5,d1
        neg.w   d1
        bsr     __delete_slots
        bra.s   .fill
.open:  move.l  d1,V_LENGTH(a2)
        lsl.l   #2,d1
        add.l   (a2),d1
        movea.l d1,a0
        lsl.l   #2,d5
        sub.l   d5,d1
        movea.l d1,a1
        sub.w   d4,d2
        bra.s   .shifted
.shift: move.l  -(a1),-(a0)
.shifted: dbra  d2,.shift
.fill:  movea.l (a2),a0
        add.w   d4,d4
        adda.w  d4,a0
        adda.w  d4,a0
        subq.w  #1,d3
.copy:  move.l  (a3)+,(a0)+
        dbra    d3,.copy
        movem.l (sp)+,d4-d5/a2-a3
        rts

; A vector of d0.l slots, from the constants at a1: see `constants.py`. Returns the vector and its slots.
.routine __constant_vector (a1, d0.l) -> (a0, a1) uses d0-d2/a0-a1
        move.l  a2,-(sp)
        lea     2(a1),a2
        bsr     __new_vector
.slot:  moveq   #0,d0
        move.b  (a2)+,d0
        move.w  d0,d2
        subi.w  #CODED_TEXT,d2
        bcs.s   .put
        beq.s   .text
        move.b  (a2)+,d0
        ext.w   d0
        ext.l   d0
        bra.s   .more
.byte:  lsl.l   #8,d0
        move.b  (a2)+,d0
.more:  subq.w  #1,d2
        bne.s   .byte
        bra.s   .put
.text:  move.l  a2,d0
        addq.l  #1,d0
        andi.w  #-2,d0
        movea.l d0,a2
        move.w  (a2)+,d2
        addq.w  #1,d2
        andi.w  #-2,d2
        adda.w  d2,a2
.put:   move.l  d0,(a1)+
        subq.w  #1,d1
        bne.s   .slot
        movea.l (a0),a1
        movea.l (sp)+,a2
        rts
