-- AlterTable
ALTER TABLE "Channel" ADD COLUMN     "testError" TEXT,
ADD COLUMN     "testedAt" TIMESTAMPTZ(3);
