; qsort, qsort_r and bsearch for any machine. `size_t` stands for the integer as wide as a pointer.
; They compare the same elements in the same order as glibc 2.36, whose qsort is a stable merge sort.

declare ptr @malloc(size_t)
declare void @free(ptr)
declare void @__irloom_unsupported(ptr)
declare void @llvm.memcpy.p0.p0.size_t(ptr, ptr, size_t, i1)

@tooLarge = private constant [47 x i8] c"sorting an array that there is no room to copy\00"

define internal void @mergeSort(ptr %first, size_t %count, size_t %size, ptr %compare, i1 %hasContext, ptr %context,
                                ptr %spare) {
entry:
  %sorted = icmp ult size_t %count, 2
  br i1 %sorted, label %done, label %halve
halve:
  %leftCount = lshr size_t %count, 1
  %rightCount = sub size_t %count, %leftCount
  %half = mul size_t %leftCount, %size
  %whole = mul size_t %count, %size
  %middle = getelementptr i8, ptr %first, size_t %half
  call void @mergeSort(ptr %first, size_t %leftCount, size_t %size, ptr %compare, i1 %hasContext, ptr %context,
                       ptr %spare)
  call void @mergeSort(ptr %middle, size_t %rightCount, size_t %size, ptr %compare, i1 %hasContext, ptr %context,
                       ptr %spare)
  br label %merge
merge:
  %leftAt = phi size_t [ 0, %halve ], [ %leftNext, %take ]
  %rightAt = phi size_t [ %half, %halve ], [ %rightNext, %take ]
  %merged = phi size_t [ 0, %halve ], [ %mergedNext, %take ]
  %left = getelementptr i8, ptr %first, size_t %leftAt
  %right = getelementptr i8, ptr %first, size_t %rightAt
  br i1 %hasContext, label %with, label %without
with:
  %orderWith = call i32 %compare(ptr %left, ptr %right, ptr %context)
  br label %take
without:
  %orderWithout = call i32 %compare(ptr %left, ptr %right)
  br label %take
take:
  %order = phi i32 [ %orderWith, %with ], [ %orderWithout, %without ]
  %takesLeft = icmp sle i32 %order, 0
  %from = select i1 %takesLeft, ptr %left, ptr %right
  %to = getelementptr i8, ptr %spare, size_t %merged
  call void @llvm.memcpy.p0.p0.size_t(ptr %to, ptr %from, size_t %size, i1 false)
  %leftStep = select i1 %takesLeft, size_t %size, size_t 0
  %rightStep = sub size_t %size, %leftStep
  %leftNext = add size_t %leftAt, %leftStep
  %rightNext = add size_t %rightAt, %rightStep
  %mergedNext = add size_t %merged, %size
  %hasLeft = icmp ult size_t %leftNext, %half
  %hasRight = icmp ult size_t %rightNext, %whole
  %hasBoth = and i1 %hasLeft, %hasRight
  br i1 %hasBoth, label %merge, label %finish
finish:
  ; What remains of the right half is in its place already.
  %rest = getelementptr i8, ptr %first, size_t %leftNext
  %restSize = sub size_t %half, %leftNext
  %tail = getelementptr i8, ptr %spare, size_t %mergedNext
  call void @llvm.memcpy.p0.p0.size_t(ptr %tail, ptr %rest, size_t %restSize, i1 false)
  call void @llvm.memcpy.p0.p0.size_t(ptr %first, ptr %spare, size_t %rightNext, i1 false)
  br label %done
done:
  ret void
}

define internal void @sortArray(ptr %first, size_t %count, size_t %size, ptr %compare, i1 %hasContext, ptr %context) {
entry:
  %local = alloca [1024 x i8]
  %whole = mul size_t %count, %size
  %fits = icmp ult size_t %whole, 1024
  br i1 %fits, label %small, label %large
small:
  call void @mergeSort(ptr %first, size_t %count, size_t %size, ptr %compare, i1 %hasContext, ptr %context, ptr %local)
  ret void
large:
  %spare = call ptr @malloc(size_t %whole)
  %failed = icmp eq ptr %spare, null
  br i1 %failed, label %refuse, label %sort
refuse:
  call void @__irloom_unsupported(ptr @tooLarge)
  unreachable
sort:
  call void @mergeSort(ptr %first, size_t %count, size_t %size, ptr %compare, i1 %hasContext, ptr %context, ptr %spare)
  call void @free(ptr %spare)
  ret void
}

define void @qsort(ptr %first, size_t %count, size_t %size, ptr %compare) {
  call void @sortArray(ptr %first, size_t %count, size_t %size, ptr %compare, i1 false, ptr null)
  ret void
}

define void @qsort_r(ptr %first, size_t %count, size_t %size, ptr %compare, ptr %context) {
  call void @sortArray(ptr %first, size_t %count, size_t %size, ptr %compare, i1 true, ptr %context)
  ret void
}

define ptr @bsearch(ptr %key, ptr %first, size_t %count, size_t %size, ptr %compare) {
entry:
  br label %search
search:
  %low = phi size_t [ 0, %entry ], [ %lowNext, %narrow ]
  %high = phi size_t [ %count, %entry ], [ %highNext, %narrow ]
  %hasMore = icmp ult size_t %low, %high
  br i1 %hasMore, label %probe, label %absent
probe:
  %sum = add size_t %low, %high
  %middle = lshr size_t %sum, 1
  %offset = mul size_t %middle, %size
  %element = getelementptr i8, ptr %first, size_t %offset
  %order = call i32 %compare(ptr %key, ptr %element)
  %isEqual = icmp eq i32 %order, 0
  br i1 %isEqual, label %found, label %narrow
narrow:
  %isBefore = icmp slt i32 %order, 0
  %after = add size_t %middle, 1
  %lowNext = select i1 %isBefore, size_t %low, size_t %after
  %highNext = select i1 %isBefore, size_t %middle, size_t %high
  br label %search
found:
  ret ptr %element
absent:
  ret ptr null
}
