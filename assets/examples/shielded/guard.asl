{ include("shield.asl") }
