// The suspects differ only in their words.

cast_member("suspects/cook.asl").
cast_member("suspects/pilot.asl").
cast_member("suspects/doctor.asl").
cast_member("suspects/stoker.asl").
cast_member("suspects/cadet.asl").
cast_member("suspects/purser.asl").
cast_member("suspects/poet.asl").
