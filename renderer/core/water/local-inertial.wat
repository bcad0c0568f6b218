;; The two inner loops of the local inertial scheme, four cells at a time. shallow-water.ts lays out the memory.
;; Each array is of 32-bit floats, and is given by its address. `$end` is the length of one, in bytes.
(module
  (import "grid" "memory" (memory 1))

  ;; Updates the flow per width across every face that lies one way. `$next` is the offset of the cell beyond a face.
  ;;   q = (q - pull * f * drop) / (1 + friction * |q| / f^(7/3)), where f is the depth over the face's sill.
  (func (export "accelerate")
    (param $ground i32) (param $depth i32) (param $flow i32) (param $sill i32) (param $friction i32)
    (param $next i32) (param $end i32) (param $pull f32) (param $maxSpeed f32) (param $dryDepth f32)
    (local $at i32) (local $beyond i32)
    (local $h1 v128) (local $h2 v128) (local $surface1 v128) (local $surface2 v128)
    (local $f v128) (local $isWet v128) (local $root v128) (local $q v128)
    (local $pulls v128) (local $fastest v128) (local $fastestBack v128) (local $dry v128)
    (local.set $pulls (f32x4.splat (local.get $pull)))
    (local.set $fastest (f32x4.splat (local.get $maxSpeed)))
    (local.set $fastestBack (f32x4.neg (local.get $fastest)))
    (local.set $dry (f32x4.splat (local.get $dryDepth)))
    (loop $faces
      (local.set $beyond (i32.add (local.get $at) (local.get $next)))
      (local.set $h1 (v128.load (i32.add (local.get $depth) (local.get $at))))
      (local.set $h2 (v128.load (i32.add (local.get $depth) (local.get $beyond))))
      (local.set $surface1 (f32x4.add (local.get $h1) (v128.load (i32.add (local.get $ground) (local.get $at)))))
      (local.set $surface2 (f32x4.add (local.get $h2) (v128.load (i32.add (local.get $ground) (local.get $beyond)))))
      (local.set $f
        (f32x4.sub
          (f32x4.pmax (local.get $surface1) (local.get $surface2))
          (v128.load (i32.add (local.get $sill) (local.get $at)))))

      ;; A dry face carries nothing.
      (local.set $isWet (f32x4.gt (local.get $f) (local.get $dry)))
      (local.set $q (v128.const f32x4 0 0 0 0))
      (if (v128.any_true (local.get $isWet)) (then
        (local.set $f (f32x4.pmax (local.get $f) (local.get $dry)))

        ;; f^(-1/3), to 0.3%. A third of the float's bits gives a first guess, and one step of Newton's method follows.
        (local.set $root (i32x4.add (i32x4.shr_u (local.get $f) (i32.const 2)) (i32x4.shr_u (local.get $f) (i32.const 4))))
        (local.set $root (i32x4.add (local.get $root) (i32x4.shr_u (local.get $root) (i32.const 4))))
        (local.set $root (i32x4.add (local.get $root) (i32x4.shr_u (local.get $root) (i32.const 8))))
        (local.set $root (i32x4.sub (v128.const i32x4 0x54a21d2a 0x54a21d2a 0x54a21d2a 0x54a21d2a) (local.get $root)))
        (local.set $root
          (f32x4.mul
            (f32x4.mul (local.get $root) (v128.const f32x4 0.33333 0.33333 0.33333 0.33333))
            (f32x4.sub
              (v128.const f32x4 4 4 4 4)
              (f32x4.mul (f32x4.mul (local.get $f) (local.get $root)) (f32x4.mul (local.get $root) (local.get $root))))))

        ;; Both parts of the fraction are multiplied by f², which leaves one division.
        (local.set $q (v128.load (i32.add (local.get $flow) (local.get $at))))
        (local.set $q
          (f32x4.div
            (f32x4.mul
              (f32x4.mul (local.get $f) (local.get $f))
              (f32x4.sub
                (local.get $q)
                (f32x4.mul
                  (f32x4.mul (local.get $pulls) (local.get $f))
                  (f32x4.sub (local.get $surface2) (local.get $surface1)))))
            (f32x4.add
              (f32x4.mul (local.get $f) (local.get $f))
              (f32x4.mul
                (f32x4.mul (v128.load (i32.add (local.get $friction) (local.get $at))) (f32x4.abs (local.get $q)))
                (local.get $root)))))

        ;; No face takes over a quarter of a cell's water, so no depth falls below zero.
        (local.set $q (f32x4.pmin (local.get $q) (f32x4.mul (local.get $h1) (local.get $fastest))))
        (local.set $q (f32x4.pmax (local.get $q) (f32x4.mul (local.get $h2) (local.get $fastestBack))))
        (local.set $q (v128.and (local.get $q) (local.get $isWet)))))
      (v128.store (i32.add (local.get $flow) (local.get $at)) (local.get $q))
      (br_if $faces (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end)))))

  ;; Each cell gains `$rate` times what flows in, less what flows out. `$row` is the length of a row, in bytes.
  (func (export "fill")
    (param $depth i32) (param $flowX i32) (param $flowY i32) (param $row i32) (param $end i32) (param $rate f32)
    (local $at i32) (local $x i32) (local $y i32)
    (loop $cells
      (local.set $x (i32.add (local.get $flowX) (local.get $at)))
      (local.set $y (i32.add (local.get $flowY) (local.get $at)))
      (v128.store (i32.add (local.get $depth) (local.get $at))
        (f32x4.add
          (v128.load (i32.add (local.get $depth) (local.get $at)))
          (f32x4.mul
            (f32x4.splat (local.get $rate))
            (f32x4.add
              (f32x4.sub (v128.load (i32.sub (local.get $x) (i32.const 4))) (v128.load (local.get $x)))
              (f32x4.sub (v128.load (i32.sub (local.get $y) (local.get $row))) (v128.load (local.get $y)))))))
      (br_if $cells (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))))
