-- CreateTable
CREATE TABLE "Process" (
    "id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "serves" BOOLEAN NOT NULL,
    "works" BOOLEAN NOT NULL,
    "publicUrl" TEXT NOT NULL,
    "keyId" TEXT NOT NULL,
    "migrations" INTEGER NOT NULL,
    "clockAheadMs" DOUBLE PRECISION NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Process_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LaunchCheck" (
    "targetId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "requestedBy" TEXT NOT NULL,
    "stopRequested" BOOLEAN NOT NULL DEFAULT false,
    "cleaningUp" BOOLEAN NOT NULL DEFAULT false,
    "claims" INTEGER NOT NULL DEFAULT 0,
    "claimedUntil" TIMESTAMPTZ(3),
    "results" JSONB NOT NULL DEFAULT '{}',
    "error" TEXT,
    "remaining" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "LaunchCheck_pkey" PRIMARY KEY ("targetId")
);

-- CreateIndex
CREATE UNIQUE INDEX "LaunchCheck_id_key" ON "LaunchCheck"("id");
