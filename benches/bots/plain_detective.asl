// A detective that tells its notes and accuses, but never gives grounds. It still follows those of others.

plain_spoken.

{ include("../../agents/detective.asl") }
