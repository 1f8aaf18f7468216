//go:build !purego

#include "textflag.h"

// reverse turns round the eight 16-bit values in each half of a register.
DATA reverse<>+0(SB)/8, $0x09080b0a0d0c0f0e
DATA reverse<>+8(SB)/8, $0x0100030205040706
GLOBL reverse<>(SB), RODATA|NOPTR, $16

// func orAVX2(acc *Block, bits []byte, base int, back []int32)
// back is not empty.
TEXT ·orAVX2(SB), NOSPLIT, $0-64
	MOVQ    acc+0(FP), DI
	MOVQ    bits_base+8(FP), SI
	ADDQ    base+32(FP), SI
	MOVQ    back_base+40(FP), BX
	MOVQ    back_len+48(FP), CX
	VMOVDQU 0(DI), Y0
	VMOVDQU 32(DI), Y1
	VMOVDQU 64(DI), Y2
	VMOVDQU 96(DI), Y3
	VMOVDQU 128(DI), Y4
	VMOVDQU 160(DI), Y5
	VMOVDQU 192(DI), Y6
	VMOVDQU 224(DI), Y7

loop:
	MOVLQSX (BX), AX
	MOVQ    SI, DX
	SUBQ    AX, DX
	VPOR    0(DX), Y0, Y0
	VPOR    32(DX), Y1, Y1
	VPOR    64(DX), Y2, Y2
	VPOR    96(DX), Y3, Y3
	VPOR    128(DX), Y4, Y4
	VPOR    160(DX), Y5, Y5
	VPOR    192(DX), Y6, Y6
	VPOR    224(DX), Y7, Y7
	ADDQ    $4, BX
	DECQ    CX
	JNZ     loop

	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	VZEROUPPER
	RET

// func equalAVX2(bits []byte, values []uint16, v uint16)
// len(values) is a multiple of 32.
TEXT ·equalAVX2(SB), NOSPLIT, $0-50
	MOVQ         bits_base+0(FP), DI
	MOVQ         values_base+24(FP), SI
	MOVQ         values_len+32(FP), CX
	MOVWLZX      v+48(FP), AX
	VMOVD        AX, X0
	VPBROADCASTW X0, Y0
	JMP          test

loop:
	VPCMPEQW  0(SI), Y0, Y1
	VPCMPEQW  32(SI), Y0, Y2
	VPACKSSWB Y2, Y1, Y1
	VPERMQ    $0xd8, Y1, Y1 // packing interleaves the halves
	VPMOVMSKB Y1, AX
	MOVL      AX, (DI)
	ADDQ      $64, SI
	ADDQ      $4, DI

test:
	SUBQ $32, CX
	JGE  loop
	VZEROUPPER
	RET

// PAIRS compares 16 pairs with Y0: from SI upwards, and from DI downwards.
#define PAIRS(offset, Y) \
	VPERMQ   $0x4e, (-32-offset)(DI), Y; \
	VPSHUFB  Y1, Y, Y;                   \
	VPXOR    offset(SI), Y, Y;           \
	VPCMPEQW Y0, Y, Y

// func hasPairAVX2(low, high []uint16, x uint16) bool
// Both have the same length, at least 64.
TEXT ·hasPairAVX2(SB), NOSPLIT, $0-57
	MOVQ           low_base+0(FP), SI
	MOVQ           low_len+8(FP), CX
	MOVQ           high_base+24(FP), DI
	LEAQ           (DI)(CX*2), DI
	MOVWLZX        x+48(FP), AX
	VMOVD          AX, X0
	VPBROADCASTW   X0, Y0
	VBROADCASTI128 reverse<>(SB), Y1

loop:
	PAIRS(0, Y2)
	PAIRS(32, Y3)
	PAIRS(64, Y4)
	PAIRS(96, Y5)
	VPOR      Y2, Y3, Y2
	VPOR      Y4, Y5, Y4
	VPOR      Y2, Y4, Y2
	VPMOVMSKB Y2, AX
	TESTL     AX, AX
	JNZ       done
	ADDQ      $128, SI
	SUBQ      $128, DI
	SUBQ      $64, CX
	CMPQ      CX, $64
	JGE       loop
	TESTQ     CX, CX
	JZ        done

	// Step back, so that one more round ends at the last pair.
	SUBQ $64, CX
	ADDQ CX, CX
	ADDQ CX, SI
	SUBQ CX, DI
	MOVQ $64, CX
	JMP  loop

done:
	SETNE ret+56(FP)
	VZEROUPPER
	RET

#define PAIR(offset) \
	MOVWLZX offset(SI), AX;      \
	MOVWLZX (-2-offset)(DI), DX; \
	XORL    DX, AX;              \
	MOVB    $1, (BX)(AX*1)

// func markPairsAMD64(seen *Seen, low, high []uint16)
// Both have the same length, a multiple of 4.
TEXT ·markPairsAMD64(SB), NOSPLIT, $0-56
	MOVQ seen+0(FP), BX
	MOVQ low_base+8(FP), SI
	MOVQ low_len+16(FP), CX
	MOVQ high_base+32(FP), DI
	LEAQ (DI)(CX*2), DI
	JMP  test

loop:
	PAIR(0)
	PAIR(2)
	PAIR(4)
	PAIR(6)
	ADDQ $8, SI
	SUBQ $8, DI

test:
	SUBQ $4, CX
	JGE  loop
	RET

#define HEAP(i) \
	MOVLQSX (4*i)(SI), AX;  \
	NEGQ    AX;             \
	MOVWLZX (DI)(AX*2), AX; \
	XORW    (2*i)(R8), AX;  \
	MOVB    $1, (BX)(AX*1)

// func markHeapsAMD64(seen *Seen, values []uint16, heaps []int32, others []uint16)
// len(heaps) is a multiple of 4, and not 0.
TEXT ·markHeapsAMD64(SB), NOSPLIT, $0-80
	MOVQ seen+0(FP), BX
	MOVQ values_base+8(FP), DI
	MOVQ values_len+16(FP), AX
	LEAQ (DI)(AX*2), DI
	MOVQ heaps_base+32(FP), SI
	MOVQ heaps_len+40(FP), CX
	MOVQ others_base+56(FP), R8

loop:
	HEAP(0)
	HEAP(1)
	HEAP(2)
	HEAP(3)
	ADDQ $16, SI
	ADDQ $8, R8
	SUBQ $4, CX
	JNZ  loop
	RET
